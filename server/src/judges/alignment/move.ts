import { firstWhere } from '../../base/numbers';
import { formatMs } from '../../base/units';
import { inferLayout } from '../../prosody/layout';
import type { Take } from '../../prosody/take';
import type { GridChange } from '../../protocol/grid-change';
import type { TierData } from '../../textgrid/grid';
import type { Explanation } from '../judge';
import { SAME_TIME_SEC } from './locator';

/**
 * Moves the boundary at the start of a phone, and the edges and points of other tiers that lie on it. There is no fix
 * where one of them would have to pass its neighbour.
 */
export function moveBoundary(take: Take, phone: number, time: number): Explanation['fix'] {
  const from = take.speech.phones[phone].start;
  const changes: GridChange[] = [];
  for (const tier of followingTiers(take)) {
    const moves = movesOn(take.grid.tiers[tier], from, time);
    if (!moves) return undefined;
    changes.push(...moves.map((move) => ({ kind: 'moveEdge' as const, tier, time, ...move })));
  }
  const tierCount = new Set(changes.map((change) => 'tier' in change && change.tier)).size;
  const way = `${formatMs(Math.abs(time - from))} ${time < from ? 'earlier' : 'later'}`;
  return { title: `Move the boundary ${way}${tierCount > 1 ? `, on ${tierCount} tiers` : ''}`, changes };
}

/** Every tier but other speakers', and but ToBI tones, which mark events in the F0. */
function followingTiers({ grid, config, speech: { roles } }: Take): number[] {
  const others = inferLayout(grid, config).roles.filter(({ speaker }) => speaker !== roles.speaker);
  const { speaker, ...ownRoles } = roles;
  const ownTiers = Object.values(ownRoles).flat();
  const isOwn = (tier: number): boolean => {
    const { name } = grid.tiers[tier];
    const isOthers = others.some(
      (other) => other.speaker.length > speaker.length && name.includes(other.speaker),
    );
    return (
      others.length === 0 ||
      ownTiers.includes(tier) ||
      (speaker !== '' && name.includes(speaker) && !isOthers)
    );
  };
  return [...grid.tiers.keys()].filter((tier) => tier !== roles.tones && isOwn(tier));
}

type Move = { item: number; edge: 'start' | 'end' };

/** Undefined if the tier has an edge at `from` that cannot go to `to`. */
function movesOn({ kind, starts, ends, labels }: TierData, from: number, to: number): Move[] | undefined {
  const isAtBoundary = (sec: number | undefined): boolean => Math.abs((sec ?? NaN) - from) < SAME_TIME_SEC;
  const first = firstWhere(labels.length, (item) => ends[item] > from - SAME_TIME_SEC);
  if (kind === 'point') {
    if (!isAtBoundary(ends[first])) return [];
    return starts[first - 1] >= to || starts[first + 1] <= to ? undefined : [{ item: first, edge: 'end' }];
  }
  const right = isAtBoundary(ends[first]) ? first + 1 : first;
  const left = right - 1;
  const [movesLeft, movesRight] = [isAtBoundary(ends[left]), isAtBoundary(starts[right])];
  if (!movesLeft && !movesRight) return [];
  if (
    (movesLeft ? starts[left] >= to : ends[left] > to) ||
    (movesRight ? ends[right] <= to : starts[right] < to)
  )
    return undefined;
  const moves: Move[] = movesLeft ? [{ item: left, edge: 'end' }] : [];
  // Where the two edges are equal, moving the end takes the start with it.
  if (movesRight && ends[left] !== starts[right]) moves.push({ item: right, edge: 'start' });
  return moves;
}
