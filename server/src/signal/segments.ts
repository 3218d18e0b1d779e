import { FRAME_STEP_SEC, frameCountOf } from './acoustics';
import type { Recording } from './formats/recording';
import type { SampleReader } from './sample-reader';
import { Waveform } from './waveform';

/** A stretch of a recording that is analysed on its own, so that memory does not grow with the recording. */
interface Segment {
  readonly waveform: Waveform;
  readonly frameCount: number;
  /** Copies values of the segment's frames, less its margins, to their place among those of the whole recording. */
  keep(values: Float32Array, whole: Float32Array): void;
}

/** Long enough to show a speaker's range. */
const LONGEST_CORE_FRAMES = 3000;
/** Shared with the neighbouring segment, so that the F0 path has settled where the core starts. */
const MARGIN_FRAMES = 50;

/** Fresh memory for each of many short recordings would cost a tenth of their analysis. */
const spareBuffers: Float32Array[] = [];

/** Calls `analyse` on overlapping segments of equal length that cover the recording. */
export async function forEachSegment(
  { sampleRate, sampleCount }: Recording,
  reader: SampleReader,
  analyse: (segment: Segment) => void,
): Promise<void> {
  const totalFrames = frameCountOf(sampleCount / sampleRate);
  const coreFrames = Math.ceil(totalFrames / Math.ceil(totalFrames / LONGEST_CORE_FRAMES));
  const samplesPerFrame = sampleRate / Math.round(1 / FRAME_STEP_SEC);
  let held = { from: 0, to: 0 };
  const longest =
    Math.min(sampleCount, Math.ceil((coreFrames + 2 * MARGIN_FRAMES + 1) * samplesPerFrame)) || 0;
  const spare = spareBuffers.pop();
  const buffer = spare && spare.length >= longest ? spare : new Float32Array(longest);
  for (let coreStart = 0; coreStart < totalFrames; coreStart += coreFrames) {
    const coreEnd = Math.min(totalFrames, coreStart + coreFrames);
    const firstFrame = Math.max(0, coreStart - MARGIN_FRAMES);
    const origin = firstFrame * samplesPerFrame;
    const from = Math.floor(origin);
    const to = Math.min(sampleCount, Math.floor((coreEnd + MARGIN_FRAMES) * samplesPerFrame));
    buffer.copyWithin(0, from - held.from, held.to - held.from);
    await reader.fill(buffer.subarray(held.to - from, to - from));
    held = { from, to };

    const waveform = new Waveform(buffer.subarray(0, to - from), sampleRate, origin - from);
    analyse({
      waveform,
      frameCount: frameCountOf(waveform.durationSec),
      keep(values, whole) {
        const perFrame = whole.length / totalFrames;
        const core = values.subarray((coreStart - firstFrame) * perFrame, (coreEnd - firstFrame) * perFrame);
        whole.set(core, coreStart * perFrame);
      },
    });
  }
  spareBuffers.push(buffer);
}
