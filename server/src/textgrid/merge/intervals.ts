import { alignBoundaries, type Alignment } from '../compare/align';
import { intervalsOf, partitionOf, type Partition } from '../compare/partition';
import type { TierData } from '../grid';
import { chooseTime, type MergedItems, type Sides } from './outcome';
import { overlay } from './overlay';

/**
 * Merges by boundaries. A boundary that both sides kept, perhaps moved, is an anchor; its time is merged by itself,
 * and so is the stretch between two anchors. One side can thus move a boundary, and the other relabel next to it.
 */
export function mergeIntervals(tiers: Sides<TierData>): MergedItems {
  return new IntervalMerge(partitionOf(tiers.base), partitionOf(tiers.ours), partitionOf(tiers.theirs)).run();
}

class IntervalMerge {
  private readonly inOurs: Alignment;
  private readonly inTheirs: Alignment;
  private readonly merged: MergedItems = { items: [], clashes: [] };

  constructor(
    private readonly base: Partition,
    private readonly ours: Partition,
    private readonly theirs: Partition,
  ) {
    this.inOurs = alignBoundaries(base, ours);
    this.inTheirs = alignBoundaries(base, theirs);
  }

  run(): MergedItems {
    const { base, ours, theirs, inOurs, inTheirs, merged } = this;
    // Where the sides agree on an anchor's time, either version of what lies before it fits what comes after.
    let [agreed, itemCount, clashCount] = [0, 0, 0];
    let hasFailed = false;
    for (let from = 0, to = 1; to < base.times.length; to++) {
      if (inOurs[to] < 0 || inTheirs[to] < 0) continue;
      hasFailed ||= !this.mergeStretch(from, to);
      from = to;
      if (ours.times[inOurs[to]] !== theirs.times[inTheirs[to]]) continue;
      if (hasFailed) {
        [merged.items.length, merged.clashes.length] = [itemCount, clashCount];
        const kept = intervalsOf(ours, inOurs[agreed], inOurs[to]);
        for (const item of kept) merged.items.push(item);
        const theirItems = intervalsOf(theirs, inTheirs[agreed], inTheirs[to]);
        merged.clashes.push({ base: intervalsOf(base, agreed, to), ours: kept, theirs: theirItems });
      }
      agreed = to;
      itemCount = merged.items.length;
      clashCount = merged.clashes.length;
      hasFailed = false;
    }
    return merged;
  }

  private timeOf(anchor: number): number | undefined {
    return chooseTime(
      this.base.times[anchor],
      this.ours.times[this.inOurs[anchor]],
      this.theirs.times[this.inTheirs[anchor]],
    );
  }

  /** Whether the stretch is one interval that neither side changed, as nearly all are. */
  private isUntouched(from: number, to: number, start: number, end: number): boolean {
    const { base, ours, theirs, inOurs, inTheirs } = this;
    const isOne = to - from === 1 && inOurs[to] - inOurs[from] === 1 && inTheirs[to] - inTheirs[from] === 1;
    const label = base.labels[from];
    const isAlike = ours.labels[inOurs[from]] === label && theirs.labels[inTheirs[from]] === label;
    return isOne && isAlike && start === base.times[from] && end === base.times[to];
  }

  /** False if the sides' boundaries cannot be put together. */
  private mergeStretch(from: number, to: number): boolean {
    const [start, end] = [this.timeOf(from), this.timeOf(to)];
    if (start === undefined || end === undefined) return false;
    if (this.isUntouched(from, to, start, end)) {
      const label = this.base.labels[from];
      if (label !== null) this.merged.items.push({ start, end, label });
      return true;
    }
    const base = slice(this.base, from, to);
    const ours = slice(this.ours, this.inOurs[from], this.inOurs[to]);
    const theirs = slice(this.theirs, this.inTheirs[from], this.inTheirs[to]);
    const { items, clashes } = this.merged;

    const chosen =
      hasSameInside(ours, theirs) || hasSameInside(theirs, base)
        ? ours
        : hasSameInside(ours, base)
          ? theirs
          : undefined;
    if (chosen) {
      const fitted = fit(chosen, start, end, chosen === ours ? theirs : ours);
      if (fitted) for (const item of intervalsOf(fitted)) items.push(item);
      return fitted !== undefined;
    }
    const [fittedOurs, fittedTheirs] = [fit(ours, start, end), fit(theirs, start, end)];
    if (!fittedOurs || !fittedTheirs) return false;
    const [our, their] = [intervalsOf(fittedOurs), intervalsOf(fittedTheirs)];
    const isBlank = base.labels.every((label) => !label);
    const both = isBlank
      ? overlay(base, our, their)
      : { items: our, clashes: [{ base: intervalsOf(base), ours: our, theirs: their }] };
    for (const item of both.items) items.push(item);
    for (const clash of both.clashes) clashes.push(clash);
    return true;
  }
}

function slice({ times, labels }: Partition, from: number, to: number): Partition {
  return { times: times.slice(from, to + 1), labels: labels.slice(from, to) };
}

/** The same labels and inner boundaries, wherever the two ends are. */
function hasSameInside(a: Partition, b: Partition): boolean {
  if (a.labels.length !== b.labels.length) return false;
  return a.labels.every((label, at) => label === b.labels[at] && (at === 0 || a.times[at] === b.times[at]));
}

/** Gives a stretch new ends. Undefined if that leaves an interval without length, unless `other` has it so. */
function fit(partition: Partition, start: number, end: number, other?: Partition): Partition | undefined {
  const last = partition.labels.length;
  if (partition.times[0] === start && partition.times[last] === end) return partition;
  const times = [...partition.times];
  [times[0], times[last]] = [start, end];
  const isSound = (at: number): boolean =>
    times[at] < times[at + 1] ||
    (times[at] === times[at + 1] && partition.labels[at] === null) ||
    (times[at] === partition.times[at] && times[at + 1] === partition.times[at + 1]);
  const isAsOther =
    last === 1 && other?.labels.length === 1 && other.times[0] === start && other.times[1] === end;
  return isAsOther || (isSound(0) && isSound(last - 1)) ? { times, labels: partition.labels } : undefined;
}
