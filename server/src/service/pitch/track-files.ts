import { dirname, join } from 'node:path';
import { lazy } from '../../base/collections';
import { attempt, messageOf } from '../../base/errors';
import type { Work } from '../../base/work';
import type { Corpus } from '../../corpus/corpus';
import { kindOf, stemOf } from '../../corpus/file-kinds';
import { runEach } from '../../corpus/jobs';
import { bytesOf } from '../../corpus/workspace';
import { pitchTierName } from '../../corpus/pitch-files';
import { clockCue } from '../../corpus/sound';
import type { PitchOrder, PitchOutcome } from './tasks/write-pitch';
import { mirroredNames, outputNames } from './names';
import { tasks } from './tasks';

interface TrackingRequest extends Omit<PitchOrder, 'file' | 'out' | 'clock'> {
  readonly folder: string;
  /** The folder whose subfolders are repeated in `folder`. */
  readonly mirror?: string;
}

/** Less audio than this (ten minutes at 16 kHz) is tracked sooner than workers start. */
const WORKERS_FROM_BYTES = 20e6;

/** Writes the F0 of every recording in the folders, and of every file that is named. A grid stands for its recording. */
export async function trackFiles(
  corpus: Corpus,
  request: TrackingRequest,
  work: Work,
): Promise<PitchOutcome[]> {
  const recordings = new Set(corpus.files.audio);
  const unpaired: PitchOutcome[] = [];
  for (const file of corpus.roots) {
    if (corpus.workspace.stat(file)?.isFolder) continue;
    const recording = kindOf(file) === 'grid' ? corpus.entry(file).audioPath : file;
    if (recording) recordings.add(recording);
    else unpaired.push({ file, failure: 'No recording belongs to this grid.' });
  }
  const paths = [...recordings].sort();
  const names = request.mirror ? mirroredNames(paths, request.mirror) : outputNames(paths);
  const gridsByRecording = lazy(
    () => new Map(corpus.entries().map(({ audioPath, path }) => [audioPath, path])),
  );
  const cueOfGrid = (recording: string): number | undefined => {
    const grid =
      gridsByRecording().get(recording) ?? join(dirname(recording), `${stemOf(recording)}.TextGrid`);
    return attempt(() => corpus.annotation(grid).grid.end);
  };
  const orders = [...names].map(([file, name]): PitchOrder => ({
    file,
    out: join(
      request.folder,
      request.form === 'tsv' ? `${name}.f0.tsv` : pitchTierName(name, request.channel),
    ),
    clock: clockCue(
      file,
      corpus.config(file),
      () => cueOfGrid(file) ?? (request.form === 'tsv' ? 'original' : 'praat'),
    ),
    marksDoubt: request.marksDoubt,
    form: request.form,
    channel: request.channel,
    pitch: request.pitch ? { ...corpus.config(file).pitch, ...request.pitch } : corpus.config(file).pitch,
  }));
  const totalBytes = bytesOf(
    corpus.workspace,
    orders.map(({ file }) => file),
  );
  const outcomes = await runEach(corpus.jobs, tasks.writePitch, orders, work, {
    stage: 'Tracking F0',
    batchSize: 50,
    lane: orders.length === 1 || totalBytes < WORKERS_FROM_BYTES ? 'inline' : 'background',
    recover: ({ file }, error) => ({ file, failure: messageOf(error) }),
  });
  return [...unpaired, ...outcomes];
}
