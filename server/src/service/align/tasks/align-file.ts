import { UserError } from '../../../base/errors';
import { hashText } from '../../../base/random';
import type { TaskContext } from '../../../corpus/jobs';
import { retimingOf, writtenUtterance } from '../../../judges/alignment/realign';
import { movesOf, retime, type Retiming, sizeOf } from '../../../judges/alignment/retime';
import { type Aligner, decode } from '../../../models/aligner/decode';
import type { Phone } from '../../../prosody/speech';
import type { GridChange } from '../../../protocol/grid-change';
import { alignTranscript } from '../first-alignment';
import { type Counts, type FileAlignment, type Job, unaligned } from '../job';
import { loadJob } from '../parts';

export default async function alignFileTask(
  { job, aligner, reachSec }: { job: Job; aligner: Aligner; reachSec?: number },
  context: TaskContext,
): Promise<FileAlignment> {
  const { durationSec, text, parts } = await loadJob(context, job);
  const { path, counts } = unaligned(job.entry.path);
  const [changes, problems]: [GridChange[][], string[][]] = [[], []];
  for (const { take, transcript } of parts) {
    if (transcript) {
      const aligned = alignTranscript(take, transcript, aligner, context.cancellation);
      changes.push(aligned.changes);
      problems.push(aligned.problems);
      counts.words += aligned.wordCount;
      continue;
    }
    const best = decode(writtenUtterance(take, reachSec), aligner);
    if (!best) throw new UserError('its phones do not fit into its recording');
    const retiming = retimingOf(take, best);
    const own = retime(take, retiming, true);
    if (!own) throw new UserError('a label of another tier would be left with no time');
    changes.push(own);
    count(counts, take.speech.phones, retiming);
  }
  const newGridSec = job.gridEnd === undefined ? durationSec : undefined;
  const textHash = text === undefined ? undefined : hashText(text);
  // Empty tiers would pass for an alignment, and stand in the way of the next one.
  const isEmpty = text === undefined && counts.words === 0;
  return {
    path,
    newGridSec,
    textHash,
    changes: isEmpty ? [] : changes.flat(),
    counts,
    problems: problems.flat(),
  };
}

function count(counts: Counts, phones: readonly Phone[], retiming: Retiming): void {
  counts.boundaries += phones.length - 1;
  for (const move of movesOf(phones, retiming)) {
    const shift = sizeOf(move);
    counts.moved += Number(shift > 0);
    counts.totalShift += shift;
    counts.largestShift = Math.max(counts.largestShift, shift);
    counts.pausesAdded += Number(move.start > move.end);
  }
  for (const { start, end } of retiming.values()) counts.pausesRemoved += Number(start === end);
}
