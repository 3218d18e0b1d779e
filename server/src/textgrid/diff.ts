import { firstWhere } from '../base/numbers';
import { countOf, type TimeRange } from '../base/units';
import type { Difference, DifferenceKind } from '../protocol/compare';
import { diffItems } from './compare/diff-items';
import { matchTiers } from './compare/match-tiers';
import type { GridData, TierData } from './grid';
import { formatNumber, mention } from './spelling';

/** How two grids differ in content, by tier and time. Form, encoding, numbering and spellings do not count. */
export function diffGrids(older: GridData, newer: GridData): Difference[] {
  const matches = matchTiers(older.tiers, newer.tiers);
  const formerOf = new Map([...matches].map(([former, tier]) => [tier, former]));
  const formerIndex = new Map(older.tiers.map((tier, index) => [tier, index]));
  const inPlace = longestRise(
    newer.tiers
      .flatMap((tier) => formerIndex.get(formerOf.get(tier) ?? tier) ?? [])
      .filter((index) => matches.has(older.tiers[index])),
  );

  const ofTiers = newer.tiers.flatMap((tier, tierIndex) => {
    const former = formerOf.get(tier);
    const own: Difference[] = [];
    if (!former)
      own.push(ofTier('tier-added', tier, `added, with ${countOf(tier.labels.length, tier.kind)}`));
    else {
      const index = formerIndex.get(former) ?? tierIndex;
      if (former.name !== tier.name)
        own.push(ofTier('tier-renamed', tier, `renamed from ${mention(former.name)}`));
      if (!inPlace.has(index))
        own.push(ofTier('tier-moved', tier, `moved from place ${index + 1} to ${tierIndex + 1}`));
    }
    // A tier that merely follows the grid's extent is not worth a line of its own.
    const followsGrid = former && isSameExtent(former, older) && isSameExtent(tier, newer);
    const ofItems = former
      ? [...(followsGrid ? [] : diffExtent(former, tier)), ...diffItems(former, tier)]
      : [];
    return [...own, ...ofItems].map((difference) =>
      Object.assign(difference, { tier: tier.name, tierIndex }),
    );
  });
  const removed = older.tiers
    .filter((tier) => !matches.has(tier))
    .map((tier) => ofTier('tier-removed', tier, `removed, with ${countOf(tier.labels.length, tier.kind)}`));
  return [...diffExtent(older, newer), ...ofTiers, ...removed];
}

export function isSameExtent(a: TimeRange, b: TimeRange): boolean {
  return Object.is(a.start + 0, b.start + 0) && Object.is(a.end + 0, b.end + 0);
}

export function describeExtent({ start, end }: TimeRange): string {
  return `${formatNumber(start)}–${formatNumber(end)} s`;
}

function diffExtent(older: TimeRange, newer: TimeRange): Difference[] {
  if (isSameExtent(older, newer)) return [];
  const message = `extent ${describeExtent(older)} → ${describeExtent(newer)}`;
  return [{ kind: 'extent-changed', start: newer.start, end: newer.end, message }];
}

function ofTier(kind: DifferenceKind, { name, start, end }: TierData, what: string): Difference {
  return { kind, tier: name, start, end, message: `tier ${what}` };
}

/** The longest rising subsequence of distinct indices: the most tiers that can be said to have stayed in place. */
export function longestRise(indices: readonly number[]): Set<number> {
  const lastOfLength: number[] = [];
  const previous = new Map<number, number | undefined>();
  for (const index of indices) {
    const length = firstWhere(lastOfLength.length, (at) => lastOfLength[at] > index);
    previous.set(index, lastOfLength[length - 1]);
    lastOfLength[length] = index;
  }
  const rise = new Set<number>();
  for (let index = lastOfLength.at(-1); index !== undefined; index = previous.get(index)) rise.add(index);
  return rise;
}
