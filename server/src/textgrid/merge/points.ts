import { groupBy } from '../../base/collections';
import type { NewItem } from '../../protocol/grid-change';
import { alignPoints } from '../compare/align';
import { isSameItem, itemsByTime } from '../compare/partition';
import type { TierData } from '../grid';
import { choose, chooseTime, type Clash, type MergedItems, type Sides } from './outcome';

/** A point of the result. `ours` is our own version of it, if we have one. */
interface Placed {
  readonly point: NewItem;
  readonly ours?: NewItem;
}

export function mergePoints(tiers: Sides<TierData>): MergedItems {
  const [base, ours, theirs] = [tiers.base, tiers.ours, tiers.theirs].map(itemsByTime);
  const [inOurs, inTheirs] = [alignPoints(base, ours), alignPoints(base, theirs)];
  const placed: Placed[] = [];
  const clashes: Clash[] = [];
  base.forEach((old, at) => {
    const our: NewItem | undefined = ours[inOurs[at]];
    const their: NewItem | undefined = theirs[inTheirs[at]];
    const time = our && their && chooseTime(old.start, our.start, their.start);
    const label = our && their && choose(old.label, our.label, their.label);
    if (time !== undefined && label !== undefined)
      return void placed.push({ point: { start: time, end: time, label }, ours: our });
    const survivor = our && their ? undefined : (our ?? their ?? old);
    if (survivor && isSameItem(survivor, old)) return;
    clashes.push({ base: [old], ours: our ? [our] : [], theirs: their ? [their] : [] });
    if (our) placed.push({ point: our, ours: our });
  });
  const [pairedOurs, pairedTheirs] = [new Set(inOurs), new Set(inTheirs)];
  ours.forEach((point, at) => pairedOurs.has(at) || placed.push({ point, ours: point }));
  theirs.forEach((point, at) => pairedTheirs.has(at) || placed.push({ point }));

  // Praat would drop one of two points at the same time, so of those that only the merge brings together, ours stays.
  const items = [...groupBy(placed, ({ point }) => point.start).values()].flatMap((group) => {
    const settled = group.filter(({ point, ours: our }) => our?.start === point.start);
    if (settled.length === 0 || settled.length === group.length) return group.map(({ point }) => point);
    const kept = settled.map(({ point }) => point);
    const arrivals = group.filter(
      (each) => !settled.includes(each) && !kept.some((point) => isSameItem(point, each.point)),
    );
    if (arrivals.length > 0)
      clashes.push({ base: [], ours: kept, theirs: arrivals.map(({ point }) => point) });
    return [...kept, ...arrivals.flatMap((each) => each.ours ?? [])];
  });
  return { items: items.sort((a, b) => a.start - b.start), clashes };
}
