import { basename, dirname, relative, resolve, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { orRefuse, UserError } from '../../base/errors';
import { countOf } from '../../base/units';
import type { Annotation } from '../../corpus/annotation';
import { kindOf } from '../../corpus/file-kinds';
import { formatOf, FORMATS } from '../../formats';
import { GRID_FORMS, type GridForm, type Target } from '../../protocol/conversion';
import { structureRules } from '../../rules/structure';
import { endBeforeStart } from '../../rules/structure/end-before-start';
import { intervalOverlap } from '../../rules/structure/interval-overlap';
import { sameStart } from '../../rules/structure/same-start';
import { unsortedItems } from '../../rules/structure/unsorted-items';
import { wrongNumbering } from '../../rules/structure/wrong-numbering';
import { zeroLengthInterval } from '../../rules/structure/zero-length-interval';
import { asPraatHolds, saveAsPraat } from '../../textgrid/convert';
import { dataOf } from '../../textgrid/items';
import { remarksOf } from '../../textgrid/remarks';
import { mention } from '../../textgrid/spelling';
import { describeAt } from './load';

const MOST_NAMED = 5;
/** Praat keeps every item despite these. */
const LOSSLESS_RULES = [intervalOverlap, unsortedItems, wrongNumbering];
/** These are in the items themselves, so the converted file would have them too. */
const CARRIED_RULES = [endBeforeStart, sameStart, zeroLengthInterval];

/** What stands in the way of a faithful conversion, and what is only worth knowing. */
interface Obstacles {
  /** Faults whose reading is a guess, or for which Praat would refuse or cut the converted file. */
  readonly faults: string[];
  /** Faults with only one reading, which a conversion mends. */
  readonly mended: string[];
  /** What the converted file lacks although the grid is the same. */
  readonly dropped: string[];
}

export function obstaclesTo(annotation: Annotation): Obstacles {
  const errors = structureRules
    .filter((rule) => !LOSSLESS_RULES.includes(rule))
    .flatMap((rule) => Array.from(rule.check(annotation), (problem) => ({ rule, problem })))
    .filter(({ rule, problem }) => (problem.severity ?? rule.severity) === 'error')
    .map(({ rule, problem }) => ({
      problem,
      isMended: !CARRIED_RULES.includes(rule) && !!problem.fixes?.()[0]?.isSafe,
    }));
  const describe = (isMended: boolean): string[] => {
    const problems = errors.filter((error) => error.isMended === isMended).map(({ problem }) => problem);
    const rest =
      problems.length > MOST_NAMED ? [`and ${countOf(problems.length - MOST_NAMED, 'more fault')}`] : [];
    return [...problems.slice(0, MOST_NAMED).map((problem) => describeAt(annotation, problem)), ...rest];
  };
  return { faults: describe(false), mended: describe(true), dropped: droppedRemarks(annotation) };
}

function droppedRemarks(annotation: Annotation): string[] {
  if (annotation.grid.losses) return annotation.grid.losses.map((loss) => `${annotation.path}: ${loss}.`);
  const remarks = annotation.file.encoding === 'binary' ? [] : remarksOf(annotation.grid);
  if (remarks.length === 0) return [];
  const others = remarks.length > 1 ? `, and ${remarks.length - 1} more` : '';
  const message = `The converted grid lacks the comment ${mention(remarks[0].text)}${others}`;
  return [describeAt(annotation, { span: remarks[0], message })];
}

export const TARGETS: readonly Target[] = [
  ...GRID_FORMS,
  ...FORMATS.flatMap(({ id, write }) => (write ? id : [])),
];

interface ConversionOptions {
  /** Absolute, and undefined for standard output. */
  readonly out?: string;
  readonly audioPath?: string;
  readonly prefersUtf8?: boolean;
}

/** The file that Praat would save, or one of another format with what that cannot hold. */
export function convertedFile(
  annotation: Annotation,
  to: Target,
  { out, audioPath, prefersUtf8 }: ConversionOptions = {},
): { bytes: Uint8Array; losses: string[] } {
  const { path, grid, layout, format } = annotation;
  const target = FORMATS.find(({ id, write }) => id === to && write);
  return orRefuse(`${path} was not converted`, () => {
    const named = out === undefined ? undefined : formatOf(out);
    if (named && named.id !== (target?.id ?? 'textgrid') && (!named.edit || kindOf(out ?? '') === 'grid'))
      throw new UserError(`${basename(out ?? '')} is a name for ${named.name} files. Name another file.`);
    if (!target?.write)
      return { bytes: saveAsPraat(asPraatHolds(grid), to as GridForm, prefersUtf8), losses: [] };
    if (target === format) throw new UserError(`it is in ${format.name}'s format already.`);

    const held = asPraatHolds(grid);
    const tiers = held.tiers.map((tier, at) => ({ ...dataOf(tier), speaker: layout.tiers[at].speaker }));
    const recording = audioPath && {
      url: pathToFileURL(audioPath).href,
      relativePath: relative(dirname(out ?? resolve(path)), audioPath).replaceAll(sep, '/'),
    };
    const { text, losses } = target.write({ ...held, tiers }, recording || undefined);
    return { bytes: Buffer.from(text), losses: losses.map((loss) => `${path}: ${loss}.`) };
  });
}
