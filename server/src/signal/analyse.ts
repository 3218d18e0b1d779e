import type { Cancellation } from '../base/cancel';
import type { Config } from '../base/config';
import { mean } from '../base/numbers';
import { type Acoustics, type ByteSource, CEPSTRA_PER_FRAME, frameCountOf } from './acoustics';
import { infoOf } from './audio';
import { computeCepstra } from './cepstra';
import { openRecording } from './formats/open';
import { TRACKER_RATE, trackPath } from './pitch/correlogram';
import { SampleReader } from './sample-reader';
import { forEachSegment } from './segments';

/** Part of every cache key. Raise it with any change that alters a result. */
export const ANALYSIS_VERSION = 1;

export interface AnalysisOptions {
  /** Counted from 0; without it, the channels are mixed. */
  readonly channel?: number;
  readonly withCepstra: boolean;
  readonly pitch: Config['pitch'];
}

const WINDOW_SEC = 0.025;
/** -100 dB, the level of 16-bit rounding noise. */
const POWER_FLOOR = 1e-10;

/** F0, energy and MFCCs of a recording, in one pass. Throws a UserError that names the cause. */
export async function analyseAudio(
  source: ByteSource,
  options: AnalysisOptions,
  cancellation: Cancellation,
): Promise<Acoustics> {
  const recording = openRecording(source);
  const reader = new SampleReader(
    recording,
    { from: 0, to: recording.sampleCount, channel: options.channel },
    cancellation,
  );
  const totalFrames = frameCountOf(recording.sampleCount / recording.sampleRate);
  const [power, hz, correlation] = [0, 1, 2].map(() => new Float32Array(totalFrames));
  const cepstra = options.withCepstra ? new Float32Array(totalFrames * CEPSTRA_PER_FRAME) : undefined;
  await forEachSegment(recording, reader, ({ waveform, frameCount, keep }) => {
    keep(waveform.framePower(frameCount, WINDOW_SEC), power);
    if (cepstra) keep(computeCepstra(waveform, frameCount), cepstra);
    const low = waveform.resample(TRACKER_RATE, { cutoffHz: 1000, zeroCrossings: 1 });
    const path = trackPath(low, frameCount, {
      minHz: 50,
      maxHz: 600,
      lagStep: 0.01,
      windowSamples: 100,
      ballast: 100,
      changePenalty: 0.3,
    });
    keep(path.hz, hz);
    keep(path.correlation, correlation);
  });
  const gate = mean(power) / 100;
  const pitch = {
    hz: hz.map((value, frame) => (correlation[frame] > 0.6 && power[frame] > gate ? value : NaN)),
    doubtful: new Uint8Array(totalFrames),
  };
  const energyDb = power.map((value) => 10 * Math.log10(value + POWER_FLOOR));
  return {
    info: infoOf(recording, recording.damage ?? reader.damage),
    pitch,
    energyDb,
    ...(cepstra && { cepstra }),
  };
}
