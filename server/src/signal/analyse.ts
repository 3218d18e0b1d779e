import type { Cancellation } from '../base/cancel';
import type { Config } from '../base/config';
import {
  type Acoustics,
  type AudioInfo,
  type ByteSource,
  CEPSTRA_PER_FRAME,
  frameCountOf,
} from './acoustics';
import { infoOf } from './audio';
import { computeCepstra } from './cepstra';
import { openRecording } from './formats/open';
import { markDoubtful } from './pitch/doubt';
import { decibels, emptyEvidence, type PitchEvidence } from './pitch/evidence';
import { chooseTracker, gatherEvidence } from './pitch/track';
import { keepVoiced } from './pitch/voicing';
import { SampleReader } from './sample-reader';
import { forEachSegment } from './segments';

/** Part of every cache key. Raise it with any change that alters a result. */
export const ANALYSIS_VERSION = 2;

export interface AnalysisOptions {
  /** Counted from 0; without it, the channels are mixed. */
  readonly channel?: number;
  readonly withCepstra: boolean;
  readonly pitch: Config['pitch'];
}

/** F0, energy and MFCCs of a recording. Throws a UserError that names the cause. */
export async function analyseAudio(
  source: ByteSource,
  options: AnalysisOptions,
  cancellation: Cancellation,
): Promise<Acoustics> {
  const { info, evidence, cepstra } = await measureFrames(source, options, cancellation);
  const hz = keepVoiced(evidence, options.pitch?.voicingThreshold);
  const pitch = { hz, doubtful: markDoubtful(hz, evidence) };
  return { info, pitch, energyDb: evidence.power.map(decibels), ...(cepstra && { cepstra }) };
}

/** The one pass over the samples. Voicing is decided after it, because it depends on the whole recording's levels. */
export async function measureFrames(
  source: ByteSource,
  { channel, withCepstra, pitch }: AnalysisOptions,
  cancellation: Cancellation,
): Promise<{ info: AudioInfo; evidence: PitchEvidence; cepstra?: Float32Array }> {
  const tracker = chooseTracker(pitch);
  const recording = openRecording(source);
  const reader = new SampleReader(recording, { from: 0, to: recording.sampleCount, channel }, cancellation);
  const totalFrames = frameCountOf(recording.sampleCount / recording.sampleRate);
  const evidence = emptyEvidence(totalFrames);
  const cepstra = withCepstra ? new Float32Array(totalFrames * CEPSTRA_PER_FRAME) : undefined;
  await forEachSegment(recording, reader, ({ waveform, frameCount, keep }) => {
    if (cepstra) keep(computeCepstra(waveform, frameCount), cepstra);
    const found = gatherEvidence(waveform, frameCount, tracker);
    for (const name of Object.keys(found) as (keyof PitchEvidence)[]) keep(found[name], evidence[name]);
  });
  return { info: infoOf(recording, recording.damage ?? reader.damage), evidence, cepstra };
}
