import { UserError } from '../base/errors';
import { clamp } from '../base/numbers';
import { formatMs, type TimeRange } from '../base/units';
import type { AudioInfo, ByteSource, ClockCue } from './acoustics';
import { openRecording } from './formats/open';
import type { Recording } from './formats/recording';
import { SampleReader } from './sample-reader';

/** 512 MB of floats: 46 minutes at 48 kHz. */
const MOST_SAMPLES_AT_ONCE = 2 ** 27;

/** Reads headers and decodes nothing. Throws a UserError that names the cause. */
export async function readAudioInfo(source: ByteSource, clock?: ClockCue): Promise<AudioInfo> {
  return infoOf(openRecording(source, clock));
}

/**
 * The part of a time range that lies within the recording. Only that part is decoded.
 * @param channel Counted from 0; without it, the channels are mixed.
 */
export async function readSamples(
  source: ByteSource,
  range: TimeRange,
  channel?: number,
  clock?: ClockCue,
): Promise<{ samples: Float32Array; sampleRate: number }> {
  const recording = openRecording(source, clock);
  const { sampleRate, sampleCount } = recording;
  const from = clamp(Math.round(range.start * sampleRate), 0, sampleCount);
  const to = clamp(Math.round(range.end * sampleRate), from, sampleCount);
  if (to - from > MOST_SAMPLES_AT_ONCE) {
    throw new UserError(
      `At most ${formatMs(MOST_SAMPLES_AT_ONCE / sampleRate)} of this recording can be selected.`,
    );
  }
  const samples = new Float32Array(to - from);
  await new SampleReader(recording, { from, to, channel }).fill(samples);
  return { samples, sampleRate };
}

export function infoOf(recording: Recording, damage = recording.damage): AudioInfo {
  const { sampleRate, channelCount, sampleCount, mp3 } = recording;
  return {
    durationSec: sampleCount / sampleRate,
    sampleRate,
    channelCount,
    ...(damage && { damage }),
    ...(mp3 && { mp3 }),
  };
}
