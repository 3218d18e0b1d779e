import { firstWhere } from '../../base/numbers';
import { overlapping } from '../../base/units';
import type { NewItem } from '../../protocol/grid-change';
import { intervalsOf, isSameItem, type Partition } from '../compare/partition';
import type { Clash, MergedItems } from './outcome';

/** Puts together what two annotators did in a stretch that had no labels, as when each takes half of a recording. */
export function overlay(base: Partition, ours: readonly NewItem[], theirs: readonly NewItem[]): MergedItems {
  const oldTimes = new Set(base.times);
  const isNewInside = (time: number, host: NewItem): boolean =>
    host.start < time && time < host.end && !oldTimes.has(time);
  const clashes: Clash[] = [];
  const taken: NewItem[] = [];
  const ourLabelled = ours.filter(({ label }) => label !== '');
  const theirCuts: number[] = [];

  for (const their of theirs) {
    const met = overlapping(ours, their);
    const isClashing =
      their.label === ''
        ? met.some((our) => our.label !== '' && isBetweenBlanks(theirs, their) && isNewInside(their.end, our))
        : !met.some((our) => isSameItem(our, their)) &&
          met.some((our) => our.label !== '' || isNewInside(our.end, their));
    if (isClashing) clashes.push({ base: [], ours: met, theirs: [their] });
    else if (their.label === '') {
      if (isBetweenBlanks(theirs, their) && !oldTimes.has(their.end)) theirCuts.push(their.end);
    } else if (!met.some((our) => isSameItem(our, their))) taken.push(their);
  }

  const labelled = [...ourLabelled, ...taken].sort((a, b) => a.start - b.start || a.end - b.end);
  const edges = (items: readonly NewItem[]): number[] => items.flatMap(({ start, end }) => [start, end]);
  const blankEdges = [...edges(ours), ...theirCuts, ...edges(labelled), ...outerEdges(theirs)];
  const cuts = [...new Set(blankEdges)].sort((a, b) => a - b);
  const old = intervalsOf(base);
  const blanks = cuts.slice(1).flatMap((end, at) => {
    const piece = { start: cuts[at], end, label: '' };
    if (overlapping(labelled, piece).length > 0) return [];
    const [wasCovered, isOurs, isTheirs] = [old, ours, theirs].map(
      (items) => overlapping(items, piece).length > 0,
    );
    return (isOurs === wasCovered ? isTheirs : isOurs) ? [piece] : [];
  });
  return { items: [...labelled, ...blanks].sort((a, b) => a.start - b.start || a.end - b.end), clashes };
}

/** Whether an empty interval is followed by another, so that its end was put there for its own sake. */
function isBetweenBlanks(items: readonly NewItem[], item: NewItem): boolean {
  return items[firstWhere(items.length, (at) => items[at].start >= item.end)]?.label === '';
}

/** Where a side's intervals meet uncovered time. */
function outerEdges(items: readonly NewItem[]): number[] {
  return items.flatMap(({ start, end, label }, at) =>
    label !== ''
      ? []
      : [...(items[at - 1]?.end === start ? [] : [start]), ...(items[at + 1]?.start === end ? [] : [end])],
  );
}
