import { byFrequency, thinned } from '../../base/collections';
import { attempt, UserError } from '../../base/errors';
import type { Corpus } from '../../corpus/corpus';
import type { TierData } from '../../textgrid/grid';
import { mention } from '../../textgrid/spelling';

export type TierOutline = Pick<TierData, 'name' | 'kind'>;

const POINT_MARK = /\s*:\s*points?$/i;
const FIRST_TIERS = 'words, phones';
/** How many grids are read to learn a folder's tiers. */
const SAMPLE_SIZE = 15;

/** Reads "words, phones, tones:point". */
export function parseTiers(list: string): TierOutline[] {
  const tiers = list
    .split(/[,，]/)
    .map((entry) => entry.trim())
    .filter(Boolean)
    .map((entry): TierOutline => ({
      name: entry.replace(POINT_MARK, ''),
      kind: POINT_MARK.test(entry) ? 'point' : 'interval',
    }));
  if (tiers.length === 0 || tiers.some(({ name }) => name === ''))
    throw new UserError('Name the tiers, with commas between, as in "words, phones, tones:point".');
  const repeated = tiers.find(({ name }, at) => tiers.findIndex((other) => other.name === name) < at);
  if (repeated) throw new UserError(`The tier ${mention(repeated.name)} is named twice.`);
  return tiers;
}

export function formatTiers(tiers: readonly TierOutline[]): string {
  return tiers.map(({ name, kind }) => (kind === 'point' ? `${name}:point` : name)).join(', ');
}

/** The commonest tiers among some grids. */
export function usualTiers(corpus: Corpus, grids: readonly string[]): TierOutline[] {
  const outlines = thinned(grids, SAMPLE_SIZE)
    .map(
      (path) =>
        attempt(() => corpus.annotation(path).grid.tiers.map(({ name, kind }) => ({ name, kind }))) ?? [],
    )
    .filter(({ length }) => length > 0);
  const keys = outlines.map((tiers) => JSON.stringify(tiers));
  return outlines[keys.indexOf(byFrequency(keys)[0])] ?? parseTiers(FIRST_TIERS);
}
