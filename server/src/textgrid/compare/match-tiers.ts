import { groupBy } from '../../base/collections';
import type { TierData } from '../grid';

/** From this share of common times and labels up, a tier with a new name is the old one renamed. */
const LEAST_RENAMED_LIKENESS = 0.5;
/** Past this many pairs of candidates, twins are paired in order and no renaming is looked for. */
const MOST_COMPARISONS = 400;

/** Each older tier's newer self: by name and kind and, for twins and renamed tiers, by content. */
export function matchTiers<Older extends TierData, Newer extends TierData>(
  older: readonly Older[],
  newer: readonly Newer[],
): Map<Older, Newer> {
  const matches = new Map<Older, Newer>();
  const taken = new Set<Newer>();
  const pair = (a: Older, b: Newer): void => {
    if (matches.has(a) || taken.has(b)) return;
    matches.set(a, b);
    taken.add(b);
  };
  const pairByContent = (olds: readonly Older[], news: readonly Newer[], least: number): void => {
    if (olds.length * news.length > MOST_COMPARISONS) return;
    const candidates = olds.flatMap((a) =>
      news.filter((b) => a.kind === b.kind).map((b) => ({ a, b, score: likeness(a, b) })),
    );
    for (const { a, b, score } of candidates.sort((x, y) => y.score - x.score))
      if (score >= least) pair(a, b);
  };

  const keyOf = (tier: TierData): string => `${tier.kind} ${tier.name}`;
  const newerByKey = groupBy(newer, keyOf);
  for (const [key, olds] of groupBy(older, keyOf)) {
    const news = newerByKey.get(key) ?? [];
    if (olds.length + news.length > 2) pairByContent(olds, news, 0);
    olds.slice(0, news.length).forEach((tier, at) => pair(tier, news[at]));
  }
  pairByContent(
    older.filter((tier) => !matches.has(tier)),
    newer.filter((tier) => !taken.has(tier)),
    LEAST_RENAMED_LIKENESS,
  );
  return matches;
}

/** From 0 to 1. An item with the same start but another label counts for less than half: sister tiers share starts. */
function likeness(a: TierData, b: TierData): number {
  let score = 0;
  for (let i = 0, j = 0; i < a.labels.length && j < b.labels.length;) {
    if (a.starts[i] === b.starts[j]) score += a.labels[i++] === b.labels[j++] ? 1 : 0.4;
    else if (a.starts[i] < b.starts[j]) i++;
    else j++;
  }
  const count = Math.max(a.labels.length, b.labels.length);
  return count === 0 ? 1 : score / count;
}
