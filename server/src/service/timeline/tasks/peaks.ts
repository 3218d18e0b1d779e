import { cached } from '../../../corpus/cache';
import type { TaskContext } from '../../../corpus/jobs';
import { FINEST_OVERVIEW_COLUMN_SEC } from '../../../protocol/timeline';
import type { ClockCue } from '../../../signal/acoustics';
import { openRecording } from '../../../signal/formats/open';
import { columnPeaks } from '../../../signal/peaks';
import { SampleReader } from '../../../signal/sample-reader';

/** A whole number of seconds, and so of samples. */
const BLOCK_SEC = 8;

/** The peaks of a whole recording, for the overview and for views that are zoomed far out. */
export default function peaksTask(
  { audioPath, channel, clock, key }: { audioPath: string; channel?: number; clock?: ClockCue; key: string },
  { workspace, cache, cancellation }: TaskContext,
): Promise<Int16Array> {
  return cached(cache, key, () =>
    workspace.open(audioPath, async (source) => {
      const recording = openRecording(source, clock);
      const { sampleRate, sampleCount } = recording;
      const reader = new SampleReader(recording, { from: 0, to: sampleCount, channel }, cancellation);
      const block = new Float32Array(Math.round(BLOCK_SEC * sampleRate));
      const count = BLOCK_SEC / FINEST_OVERVIEW_COLUMN_SEC;
      const columns = { firstSample: 0, samplesPerColumn: block.length / count, count };
      const peaks = new Int16Array(2 * count * Math.ceil(sampleCount / block.length));
      for (let index = 0; index * block.length < sampleCount; index++) {
        const samples = block.subarray(0, sampleCount - index * block.length);
        await reader.fill(samples);
        peaks.set(columnPeaks(samples, columns), 2 * count * index);
      }
      return peaks;
    }),
  );
}
