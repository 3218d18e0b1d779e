import { setImmediate as nextTurn } from 'node:timers/promises';
import { messageOf, UserError } from '../../base/errors';
import { applyEdits, type SpanEdit } from '../../base/span';
import { takingTurns, type Work } from '../../base/work';
import type { Annotation } from '../../corpus/annotation';
import type { Corpus } from '../../corpus/corpus';
import type { ItemRef } from '../../prosody/speech';
import { encodeText } from '../../textgrid/file';
import { type DiskResult, renameOnDisk, undoRewrites } from '../editing/rename-on-disk';
import { forgetJournal, readJournal, startJournal } from './replacement-journal';
import type { FileResults, Results } from './results';
import { replaceIn, type TextValue, withTimeLimit } from './text-value';

interface LabelChange extends ItemRef {
  readonly tierName: string;
  readonly start: number;
  readonly end: number;
  readonly before: string;
  readonly after: string;
}

/** The label changes of each file that has any, by path. */
type Replacement = ReadonlyMap<string, readonly LabelChange[]>;

/** Works out a replacement, and refuses it whole unless every file can take it. Nothing is changed. */
export async function planReplacement(
  corpus: Corpus,
  { query, files }: Results,
  text: string,
  work: Work,
): Promise<Replacement> {
  const values = query.flatMap((condition) =>
    condition.key === 'label' && !condition.isNegated ? [condition.value] : [],
  );
  const value = values.at(0);
  refuseUnknownGroups(value, text);
  const labelCount = files.reduce((count, { grid }) => count + grid.itemCount, 0);
  const planned = withTimeLimit(labelCount, () =>
    files.map((file) => [file.grid.path, changesIn(file, value, text)] as const),
  );
  const replacement = planned.filter(([, changes]) => changes.length > 0);

  const giveWay = takingTurns(work.cancellation);
  for (const [index, [path, changes]] of replacement.entries()) {
    try {
      const annotation = corpus.annotation(path);
      encodeText(applyEdits(annotation.text, replacementEdits(annotation, changes)), annotation.file);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      const name = corpus.nameOf(path);
      throw new UserError(
        `Nothing was replaced, because of ${name}: ${messageOf(error)} To leave it out, add !file:"${name}".`,
      );
    }
    work.progress('Preparing the changes', index + 1, replacement.length);
    await giveWay();
  }
  return new Map(replacement);
}

/** Throws a UserError if the grid is no longer the one that was searched. */
export function replacementEdits(annotation: Annotation, changes: readonly LabelChange[]): SpanEdit[] {
  const { grid } = annotation;
  if (annotation.fault) throw new UserError('It has faults that must be fixed first.');
  const isAsFound = ({ tier, item, tierName, start, before }: LabelChange): boolean => {
    const now = grid.tiers.at(tier);
    return now?.name === tierName && now.labels[item] === before && Object.is(now.starts[item], start);
  };
  if (!changes.every(isAsFound)) throw new UserError('It has changed since the search.');
  return annotation.editsFor(
    changes.map(({ tier, item, after }) => ({ kind: 'setLabel', tier, item, label: after })),
  );
}

/** Changes the files on disk. Cancelled, it gives what it has done so far. */
export async function writeReplacement(
  corpus: Corpus,
  replacement: Replacement,
  work: Work,
): Promise<DiskResult> {
  const record = startJournal(corpus);
  const results: DiskResult[] = [];
  for (const [path, changes] of replacement) {
    await nextTurn();
    if (work.cancellation.isCancelled) break;
    results.push(renameOnDisk(corpus, [path], (annotation) => replacementEdits(annotation, changes), record));
    work.progress('Replacing', results.length, replacement.size);
  }
  return {
    rewrites: results.flatMap(({ rewrites }) => rewrites),
    failures: results.flatMap(({ failures }) => failures),
  };
}

/** Takes back the last replacement that was written under the same roots. */
export function undoReplacement(corpus: Corpus): DiskResult {
  const rewrites = readJournal(corpus);
  if (rewrites.length === 0)
    throw new UserError('No replacement is known for these paths. Give the same ones as for --write.');
  const result = undoRewrites(corpus, rewrites);
  if (result.failures.length === 0) forgetJournal(corpus);
  return result;
}

function changesIn({ selections }: FileResults, value: TextValue | undefined, text: string): LabelChange[] {
  return selections.flatMap(({ track: { tier, joinedFrom, name, items, starts, ends, labels }, ats }) => {
    if (tier === undefined)
      throw new UserError(`These ${name} follow from other tiers, and have no labels to replace.`);
    if (joinedFrom)
      throw new UserError(
        `The ${name} stand in the ${joinedFrom}, so replace them there. For the phones alone, add tier:phones.`,
      );
    return ats.flatMap((at) => {
      const [before, after] = [labels[at], replaceIn(labels[at], value, text)];
      return before === after
        ? []
        : { tier, item: items?.[at] ?? at, tierName: name, start: starts[at], end: ends[at], before, after };
    });
  });
}

/** JavaScript would write "$2" into the labels. */
function refuseUnknownGroups(value: TextValue | undefined, text: string): void {
  if (!value?.regex) return;
  const groups = new RegExp(`|${value.regex.source}`, value.regex.flags).exec('');
  for (const [reference, number, name] of text.matchAll(/\$(?:\$|(0?\d)|<([^>]*)>)/g)) {
    const isKnown = number
      ? Number(number) > 0 && Number(number) < (groups?.length ?? 0)
      : name === undefined || name in (groups?.groups ?? {});
    if (!isKnown)
      throw new UserError(
        `The regular expression has no group ${reference}. $& is the whole match, and $$ a dollar sign.`,
      );
  }
}
