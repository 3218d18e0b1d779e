import { type Failure, messageOf, UserError } from '../../base/errors';
import type { Work } from '../../base/work';
import { runEach } from '../../corpus/jobs';
import { createFile } from '../../corpus/rewrite';
import { clockCue } from '../../corpus/sound';
import type { TierData } from '../../textgrid/grid';
import { writeGrid } from '../../textgrid/write';
import { changeEach, type Rewriter } from '../rewriter';
import type { PlannedGrid } from './plan';
import { tasks } from './tasks';

/** Writes the grids, as Praat would. A file that has come into being meanwhile is left as it is. */
export async function makeGrids(
  rewriter: Rewriter,
  grids: readonly PlannedGrid[],
  shortestSilenceSec: number | undefined,
  work: Work,
): Promise<{ made: PlannedGrid[]; failures: Failure[] }> {
  const { corpus } = rewriter;
  const orders = grids.map(({ audioPath }) => {
    const config = corpus.config(audioPath);
    return {
      audioPath,
      pitch: config.pitch,
      clock: clockCue(audioPath, config, () => 'praat'),
      shortestSilenceSec,
    };
  });
  const edges = await runEach(corpus.jobs, tasks.edges, orders, work, {
    stage: 'Reading the recordings',
    batchSize: 20,
    lane: shortestSilenceSec === undefined ? 'inline' : 'background',
    recover: (_, error) => ({ failure: messageOf(error) }),
  });

  const made: PlannedGrid[] = [];
  const recordings = grids.map(({ audioPath }) => audioPath);
  const { failures } = await changeEach(recordings, work, async (_, at) => {
    const [grid, found] = [grids[at], edges[at]];
    if ('failure' in found) throw new UserError(found.failure);
    const text = textOf(grid, found.times);
    if (grid.empty)
      await rewriter.edit(grid.empty, [{ start: 0, end: grid.empty.text.length, text }], 'New TextGrid');
    else createFile(corpus, grid.path, text);
    return made.push(grid) > 0;
  });
  return { made, failures };
}

function textOf({ tiers }: PlannedGrid, times: readonly number[]): string {
  const extent = { start: 0, end: times[times.length - 1] };
  const filled = tiers.map((tier): TierData => {
    const [starts, ends] = tier.kind === 'interval' ? [times.slice(0, -1), times.slice(1)] : [[], []];
    return { ...tier, ...extent, starts, ends, labels: starts.map(() => '') };
  });
  return writeGrid({ ...extent, tiers: filled }, 'long');
}
