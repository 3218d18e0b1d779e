// From new times of phones to changes of a grid. The speaker's other tiers follow.
import { lazy } from '../../base/collections';
import { firstWhere } from '../../base/numbers';
import { ROUNDING_SEC } from '../../base/tolerances';
import { NEAR_EDGE_SEC } from '../../base/tolerances';
import type { TimeRange } from '../../base/units';
import { inferLayout } from '../../prosody/layout';
import type { Layout, Phone, Roles } from '../../prosody/speech';
import type { Take } from '../../prosody/take';
import type { GridChange } from '../../protocol/grid-change';
import type { TierData } from '../../textgrid/grid';

/** New times, by index into a take's phones. A pause without length is removed, and a gap that opens becomes a pause. */
export type Retiming = ReadonlyMap<number, TimeRange>;

/** Whether a phone starts where the one before it ends. */
export function touches(phones: readonly Phone[], index: number): boolean {
  return Math.abs(phones[index - 1].end - phones[index].start) < ROUNDING_SEC;
}

/** The new end of the phone before a boundary, and the new start of the one after. They differ around a new pause. */
export interface Move {
  /** The phone that starts at the boundary; the number of phones for the end of the last. */
  readonly phone: number;
  readonly written: number;
  readonly end: number;
  readonly start: number;
}

/** Every boundary's, whether it moves or not. */
export function movesOf(phones: readonly Phone[], retiming: Retiming): Move[] {
  return Array.from({ length: phones.length + 1 }, (_, phone) => {
    const written = phone < phones.length ? phones[phone].start : phones[phone - 1].end;
    const isJoined = phone > 0 && (phone === phones.length || touches(phones, phone));
    const end = isJoined ? (retiming.get(phone - 1)?.end ?? written) : written;
    return { phone, written, end, start: retiming.get(phone)?.start ?? written };
  });
}

export function sizeOf({ written, end, start }: Move): number {
  return Math.max(Math.abs(end - written), Math.abs(start - written), start - end);
}

/** The tiers that are built on the phones. ToBI tones are not: they mark events in the F0, which has not moved. */
export function builtTiers(roles: Roles): number[] {
  const { phones, syllables, characters, words, phrases, phraseLevels = [], breaks, prominence } = roles;
  const tiers = [phones, syllables, characters, words, phrases, ...phraseLevels, breaks, prominence];
  return [...new Set(tiers.filter((tier) => tier !== undefined))];
}

/**
 * On the tiers that are built on the phones, a time inside a phone keeps its share of it. On the speaker's others, only
 * what lies on a boundary moves. If it would have to pass a neighbour, that gives way with `mayPush`; else, and where a
 * label would be left with no time, there are no changes to give.
 */
export function retime(take: Take, retiming: Retiming, mayPush = false): GridChange[] | undefined {
  if (retiming.size === 0) return [];
  const layout = inferLayout(take.grid, take.config);
  const built = builtTiers(take.speech.roles);
  const all: GridChange[][] = [];
  for (const tier of ownTiers(take, layout)) {
    const follow = (isElastic: boolean): GridChange[] | undefined =>
      followPhones(take, tier, layout, retiming, isElastic);
    const changes = built.includes(tier)
      ? follow(true)
      : (follow(false) ?? (mayPush ? follow(true) : undefined));
    if (!changes) return undefined;
    all.push(changes);
  }
  return all.flat();
}

/** Every tier but other speakers', and but ToBI tones. */
function ownTiers({ grid, speech: { roles } }: Take, layout: Layout): number[] {
  const others = layout.roles.filter(({ speaker }) => speaker !== roles.speaker);
  const { speaker, ...ownRoles } = roles;
  const withRoles = Object.values(ownRoles).flat();
  const isOwn = (tier: number): boolean => {
    const { name } = grid.tiers[tier];
    const isOthers = others.some(
      (other) => other.speaker.length > speaker.length && name.includes(other.speaker),
    );
    return (
      others.length === 0 ||
      withRoles.includes(tier) ||
      (speaker !== '' && name.includes(speaker) && !isOthers)
    );
  };
  return [...grid.tiers.keys()].filter((tier) => tier !== roles.tones && isOwn(tier));
}

/** Where a time goes. At a new pause, an `end` stays with the speech before it and a `start` with the speech after. */
function warp(
  phones: readonly Phone[],
  retiming: Retiming,
  time: number,
  edge: 'start' | 'end',
  { isElastic, snaps }: { isElastic: boolean; snaps: boolean },
): number {
  const isAt = (sec: number | undefined): boolean => Math.abs((sec ?? NaN) - time) < ROUNDING_SEC;
  const first = firstWhere(phones.length, (at) => phones[at].end > time - ROUNDING_SEC);
  const index =
    edge === 'start' && isAt(phones[first]?.end) && isAt(phones[first + 1]?.start) ? first + 1 : first;
  const [old, now] = [phones[index], retiming.get(index)];
  if (!now) return time;
  for (const side of [edge, edge === 'end' ? 'start' : 'end'] as const) {
    if (isAt(old[side])) return now[side] === old[side] ? time : now[side];
  }
  if (!isElastic || time < old.start) return time;
  const scaled = now.start + ((time - old.start) / (old.end - old.start)) * (now.end - now.start);
  // An edge inside a phone that came this near to the phone's own would pass for a slip.
  const near = (['start', 'end'] as const).find(
    (side) => Math.abs(scaled - now[side]) <= NEAR_EDGE_SEC && Math.abs(time - old[side]) > NEAR_EDGE_SEC,
  );
  return near && snaps ? now[near] : Number(scaled.toFixed(6));
}

function followPhones(
  { grid, speech: { phones, roles } }: Take,
  tier: number,
  { isPause }: Layout,
  retiming: Retiming,
  isElastic: boolean,
): GridChange[] | undefined {
  const { kind, starts, ends, labels } = grid.tiers[tier];
  const moved = [...retiming.keys()].sort((a, b) => a - b);
  const from = firstWhere(labels.length, (item) => ends[item] >= phones[moved[0]].start - ROUNDING_SEC);
  const to = firstWhere(
    labels.length,
    (item) => starts[item] > phones[moved[moved.length - 1]].end + ROUNDING_SEC,
  );
  const manner = { isElastic, snaps: tier === roles.syllables };
  const endOf = (item: number): number => warp(phones, retiming, ends[item], 'end', manner);
  const startOf = (item: number): number =>
    kind === 'point' ? endOf(item) : warp(phones, retiming, starts[item], 'start', manner);
  const changes: GridChange[] = [];
  const move = (item: number, edge: 'start' | 'end', time: number): void => {
    if (time !== (edge === 'end' ? ends : starts)[item])
      changes.push({ kind: 'moveEdge', tier, item, edge, time });
  };
  const split = (time: number, left: string, right: string): void =>
    void changes.push({ kind: 'splitInterval', tier, time, labels: [left, right] });
  const pause = lazy(() => pauseLabel(grid.tiers[tier], phones, isPause));

  for (let item = from; item < to; item++) {
    const [start, end, label] = [startOf(item), endOf(item), labels[item]];
    const next = item + 1 < labels.length ? startOf(item + 1) : Infinity;
    if (kind === 'point') {
      if (end >= next && ends[item] < starts[item + 1]) return undefined;
      move(item, 'end', end);
      continue;
    }
    if (end > next && ends[item] <= starts[item + 1]) return undefined;
    if (end <= start && ends[item] > starts[item]) {
      if (end < start || !isPause(label)) return undefined;
      changes.push({ kind: 'removeItem', tier, item });
    }
    // The tier's own ends stay, and so a pause that opens there is cut off the label.
    if (item === 0 && start > starts[0] && starts[0] <= phones[0].start) {
      if (!isPause(label)) split(start, pause() ?? '', label);
    } else if (starts[item] !== ends[item - 1]) move(item, 'start', start);
    if (item + 1 === labels.length && end < ends[item] && ends[item] >= phones[phones.length - 1].end) {
      if (!isPause(label)) split(end, label, pause() ?? '');
    } else if (ends[item] !== starts[item + 1] || next === end || isPause(labels[item + 1]))
      move(item, 'end', end);
    else {
      move(item, 'end', next);
      const filler = isPause(label) ? undefined : pause();
      if (filler !== undefined) split(end, label, filler);
    }
  }
  return changes;
}

/** How a tier writes a pause between words. Undefined if it leaves them inside the label before, as DataBaker does. */
function pauseLabel(
  { starts, ends, labels }: TierData,
  phones: readonly Phone[],
  isPause: Layout['isPause'],
): string | undefined {
  const inner = labels.slice(1, -1).find(isPause);
  const isCovered = ({ kind, start, end }: Phone): boolean => {
    const item = firstWhere(labels.length, (at) => ends[at] > end - ROUNDING_SEC);
    return kind === 'pause' && starts[item] < start - ROUNDING_SEC && !isPause(labels[item]);
  };
  return inner ?? (phones.some(isCovered) ? undefined : (labels.find(isPause) ?? ''));
}
