import { basename } from 'node:path';
import type { Cancellation } from '../../base/cancel';
import { UserError } from '../../base/errors';
import type { SpanEdit } from '../../base/span';
import { countOf } from '../../base/units';
import type { Annotation } from '../../corpus/annotation';
import type { Corpus } from '../../corpus/corpus';
import { tierKey } from '../../corpus/tier-names';
import type { GridChange } from '../../protocol/grid-change';
import type { Grid } from '../../textgrid/grid';
import type { Cursor, Name } from '../../textgrid/locate';
import { mention } from '../../textgrid/spelling';
import { scanGrids } from './scan';

/** What references and rename look for: a tier by its name, or a label on the tiers of one name. */
interface Subject {
  readonly tierName: string;
  readonly label?: string;
}

/** More than editors can list or preview. The commonest phone of a 100-hour corpus has about this many uses. */
const MAX_USES = 250_000;

export function subjectOf({ tier, item, text }: Name): Subject {
  return { tierName: tier.name, label: item === undefined ? undefined : text };
}

/** A label's uses include other speakers' tiers of the same kind: "Ann - words" and "Bob - words". */
export function usesIn(grid: Grid, { tierName, label }: Subject): Cursor[] {
  if (label === undefined)
    return grid.tiers.filter(({ name }) => name === tierName).map((tier) => ({ tier }));
  const uses: Cursor[] = [];
  const key = tierKey(tierName);
  for (const tier of grid.tiers.filter(({ name }) => tierKey(name) === key)) {
    for (let item = tier.labels.indexOf(label); item >= 0; item = tier.labels.indexOf(label, item + 1)) {
      uses.push({ tier, item });
    }
  }
  return uses;
}

/**
 * Visits each grid that uses the subject, starting with `origin`; a grid outside the corpus stands alone.
 * Gives the paths that could not be read.
 */
export function visitUses(
  corpus: Corpus,
  origin: string,
  subject: Subject,
  cancellation: Cancellation,
  visit: (annotation: Annotation, uses: readonly Cursor[]) => void,
): Promise<string[]> {
  let useCount = 0;
  const paths = corpus.contains(origin) ? [origin, ...corpus.files.grid] : [origin];
  return scanGrids(corpus, paths, cancellation, (annotation) => {
    const uses = usesIn(annotation.grid, subject);
    useCount += uses.length;
    if (useCount > MAX_USES) {
      throw new UserError(`There are more than ${countOf(MAX_USES, 'use')}. Open one subfolder at a time.`);
    }
    if (uses.length > 0) visit(annotation, uses);
    return undefined;
  });
}

export function renameEdits(annotation: Annotation, uses: readonly Cursor[], newText: string): SpanEdit[] {
  const { grid, path } = annotation;
  const changes = uses.map(({ tier, item }): GridChange => {
    if (item !== undefined) return { kind: 'setLabel', tier: tier.index, item, label: newText };
    if (tier.name !== newText && grid.tiers.some(({ name }) => name === newText)) {
      throw new UserError(`${basename(path)} has a tier ${mention(newText)} already.`);
    }
    return { kind: 'renameTier', tier: tier.index, name: newText };
  });
  return annotation.editsFor(changes);
}
