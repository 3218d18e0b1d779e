import { timesAt } from '../../textgrid/items';
import type { Searchable } from './searchable';
import { sharingTime, type Track } from './track';
import { NEAR_EDGE_SEC } from '../../base/tolerances';

/**
 * The silence after (`direction` 1) or before (-1) each item of a track, in seconds; NaN for a pause itself.
 * It is read from the speaker's finest tier, since some corpora mark pauses among the phones alone.
 */
export function pausesBeside(grid: Searchable, track: Track, direction: 1 | -1): (at: number) => number {
  const owner = grid.ownerOf(track);
  const own = grid.layout.roles.find(({ speaker }) => speaker === owner);
  const references: Track[] = [];
  for (const tier of [own?.phones, own?.syllables, own?.words])
    if (tier !== undefined) references.push(grid.tracks[tier]);
  if (track.kind === 'interval') references.push(track);

  const marks = references.map((reference) => grid.pausesOf(reference));
  const ownMarks = track.kind === 'interval' ? marks.at(-1) : undefined;

  return (at) => {
    if (ownMarks?.[at]) return NaN;
    const range = timesAt(track, at);
    for (let rank = 0; rank < references.length; rank++) {
      const reference = references[rank];
      const isPause = marks[rank];
      const { starts, ends } = reference;
      const { from, to } = reference === track ? { from: at, to: at + 1 } : sharingTime(reference, range);
      let edge = direction > 0 ? to - 1 : from;
      while (edge >= from && edge < to && isPause[edge]) edge -= direction;
      if (edge < from || edge >= to) continue;

      const overhangSec = direction > 0 ? ends[edge] - range.end : range.start - starts[edge];
      if (overhangSec > NEAR_EDGE_SEC) return 0;
      let next = edge + direction;
      while (next >= 0 && next < isPause.length && isPause[next]) next += direction;
      const silenceSec =
        direction > 0
          ? (starts[next] ?? reference.end) - ends[edge]
          : starts[edge] - (ends[next] ?? reference.start);
      return Math.max(0, silenceSec);
    }
    return NaN;
  };
}
