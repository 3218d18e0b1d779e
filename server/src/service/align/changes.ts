// From new phone times to changes of a grid. The tiers that are built on the phones follow them.
import { UserError } from '../../base/errors';
import { firstWhere } from '../../base/numbers';
import type { Roles } from '../../prosody/speech';
import type { GridChange, NewItem } from '../../protocol/grid-change';
import type { GridData } from '../../textgrid/grid';
import { mention } from '../../textgrid/spelling';
import type { SpeakerAlignment } from './alignment';

/** Moves the boundaries of the grid's own tiers. No label changes. */
export function movingChanges(grid: GridData, speakers: readonly SpeakerAlignment[]): GridChange[] {
  return [...alignedTiers(grid, speakers)].flatMap(([tier, items]) => {
    const { starts, ends } = grid.tiers[tier];
    return items.flatMap(({ start, end }, item) => {
      const changes: GridChange[] = [];
      // Moving an interval's end takes the next one's start with it, and a point has only one time.
      const isMovedByOther = starts[item] === ends[item - 1] || starts[item] === ends[item];
      if (start !== starts[item] && !isMovedByOther)
        changes.push({ kind: 'moveEdge', tier, item, edge: 'start', time: start });
      if (end !== ends[item]) changes.push({ kind: 'moveEdge', tier, item, edge: 'end', time: end });
      return changes;
    });
  });
}

/** Adds a re-aligned copy of each of those tiers. Tiers named "draft ..." get no role, so no model learns from them. */
export function draftChanges(grid: GridData, speakers: readonly SpeakerAlignment[]): GridChange[] {
  return [...alignedTiers(grid, speakers)].map(([tier, items]) => {
    const name = `draft aligned ${grid.tiers[tier].name}`;
    if (grid.tiers.some((other) => other.name === name))
      throw new UserError(`it has a tier ${mention(name)} already`);
    return { kind: 'addTier', at: grid.tiers.length, name, tierKind: grid.tiers[tier].kind, items };
  });
}

function alignedTiers(grid: GridData, speakers: readonly SpeakerAlignment[]): Map<number, NewItem[]> {
  const aligned = new Map<number, NewItem[]>();
  const tiers = new Set(speakers.flatMap(({ roles }) => followingTiers(roles)));
  for (const tier of [...tiers].sort((a, b) => a - b)) {
    // Speakers who take turns on one tier share it.
    const warp = warpOf(speakers.filter(({ roles }) => followingTiers(roles).includes(tier)));
    const { starts, ends, labels } = grid.tiers[tier];
    aligned.set(
      tier,
      labels.map((label, item) => ({ start: warp(starts[item]), end: warp(ends[item]), label })),
    );
  }
  return aligned;
}

/** ToBI tones are left out: they mark events in the F0, which has not moved. */
function followingTiers(roles: Roles): number[] {
  const { phones, syllables, characters, words, phrases, phraseLevels = [], breaks, prominence } = roles;
  return [phones, syllables, characters, words, phrases, ...phraseLevels, breaks, prominence].filter(
    (tier) => tier !== undefined,
  );
}

/** Two tiers' boundaries this close are one boundary, written with different rounding. */
const SAME_TIME_SEC = 0.001;

/** Maps old times to new ones. A time inside a phone keeps its share of that phone, so no order changes. */
function warpOf(speakers: readonly SpeakerAlignment[]): (time: number) => number {
  const phones = speakers
    .flatMap(({ before, after }) => before.map((old, at) => ({ old, now: after[at] })))
    .sort((a, b) => a.old.start - b.old.start);
  return (time) => {
    const phone = phones.at(firstWhere(phones.length, (at) => phones[at].old.end >= time));
    if (!phone || time < phone.old.start) return time;
    const { old, now } = phone;
    const nearest = time - old.start < old.end - time ? 'start' : 'end';
    if (Math.abs(time - old[nearest]) < SAME_TIME_SEC)
      return now[nearest] === old[nearest] ? time : now[nearest];
    if (now.start === old.start && now.end === old.end) return time;
    return Number(
      (now.start + ((time - old.start) / (old.end - old.start)) * (now.end - now.start)).toFixed(6),
    );
  };
}
