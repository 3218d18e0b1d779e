import { groupBy } from '../../base/collections';
import { UserError } from '../../base/errors';
import { firstWhere } from '../../base/numbers';
import { formatShift, type TimeRange } from '../../base/units';
import type { Side } from '../../protocol/agreement';
import type { NewItem } from '../../protocol/grid-change';
import { describeItems } from '../compare/describe';
import { itemsByTime } from '../compare/partition';
import type { TierData } from '../grid';
import { mention } from '../spelling';
import {
  type BySide,
  categoryOf,
  describeSides,
  type Dispute,
  otherSide,
  type TierComparison,
} from './dispute';
import { eachPairOrSingle, pairUp } from './pair-up';

/** About half a syllable: points this close are taken to mark one event, even where their times do not agree. */
const SAME_EVENT_SEC = 0.1;

/** The points that the two sides have for one event, or in one `unit`. */
interface Slot extends BySide<NewItem[]> {
  readonly unit?: NewItem;
}

/** With `units`, such as words, a word that neither side marked counts as an agreement. */
export function comparePoints(
  tiers: BySide<TierData>,
  toleranceSec: number,
  units?: TierData,
): TierComparison {
  const points = { a: itemsByTime(tiers.a), b: itemsByTime(tiers.b) };
  const slots = units
    ? slotsByUnit(points, itemsByTime(units), toleranceSec)
    : slotsByTime(points, toleranceSec);
  const labels: TierComparison['labels'] = { a: [], b: [] };
  const disputes: Dispute[] = [];
  for (const slot of slots) {
    const { a, b, unit } = slot;
    const [x, y] = [a, b].map((own) => own.map(({ label }) => categoryOf(label)).join(' '));
    labels.a.push(x);
    labels.b.push(y);
    const isOneEach = a.length === 1 && b.length === 1;
    const offsetSec = isOneEach ? b[0].start - a[0].start : Infinity;
    const isInTime = Math.abs(offsetSec) <= toleranceSec;
    if (x === y && a.length === b.length && (isInTime || unit)) continue;
    const { start, end } = unit ?? a[0] ?? b[0];
    const kind = !isOneEach ? 'items' : x === y ? 'time' : 'label';
    const message =
      kind === 'time'
        ? `${describeItems(a)}: B is ${formatShift(offsetSec)}`
        : describeSides(a, b) + (unit ? `, in ${mention(unit.label)}` : '');
    const settle = (winner: Side): NewItem[] => {
      const loser = otherSide(winner);
      const taken = isInTime ? [{ ...slot[loser][0], label: slot[winner][0].label }] : slot[winner];
      return exchanged(points[loser], slot[loser], taken);
    };
    disputes.push({ kind, start, end, message, a, b, settle });
  }
  const timesOf = (own: NewItem[]): number[] => own.map(({ start }) => start);
  const times = { a: timesOf(points.a), b: timesOf(points.b) };
  return { labels, times, disputes: disputes.sort((x, y) => x.start - y.start) };
}

function slotsByTime({ a, b }: BySide<NewItem[]>, toleranceSec: number): Slot[] {
  // Steep, so that one exact match outweighs two near ones.
  const closeness = (x: TimeRange, y: TimeRange): number => 1 / (Math.abs(x.start - y.start) + 1e-4);
  const pairs = pairUp(a, b, Math.max(toleranceSec, SAME_EVENT_SEC), closeness);
  const slots: Slot[] = [];
  eachPairOrSingle(pairs, [a.length, b.length], (i, j) =>
    slots.push({ a: i === undefined ? [] : [a[i]], b: j === undefined ? [] : [b[j]] }),
  );
  return slots;
}

/** A break or an edge tone stands at the end of its word, so a point there, or just after, belongs to that word. */
function slotsByUnit(points: BySide<NewItem[]>, units: NewItem[], toleranceSec: number): Slot[] {
  const unitAt = ({ start }: NewItem): number =>
    firstWhere(units.length - 1, (unit) => units[unit].end + toleranceSec >= start);
  const [inA, inB] = [groupBy(points.a, unitAt), groupBy(points.b, unitAt)];
  return units
    .map((unit, at) => ({ unit, a: inA.get(at) ?? [], b: inB.get(at) ?? [] }))
    .filter(({ unit, a, b }) => categoryOf(unit.label) !== '' || a.length + b.length > 0);
}

function exchanged(points: NewItem[], given: NewItem[], taken: NewItem[]): NewItem[] {
  const kept = points.filter((point) => !given.includes(point));
  const inTheWay = kept.find(({ start }) => taken.some((point) => point.start === start));
  if (inTheWay) throw new UserError(`The point ${mention(inTheWay.label)} has that time: settle it first.`);
  return [...kept, ...taken].sort((x, y) => x.start - y.start);
}
