import type { Cancellation } from '../base/cancel';
import type { Config } from '../base/config';
import {
  type Acoustics,
  type ByteSource,
  CEPSTRA_PER_FRAME,
  type ClockCue,
  frameCountOf,
  WINDOW_SEC,
} from './acoustics';
import { infoOf } from './audio';
import { computeCepstra } from './cepstra';
import { memorySource } from './formats/bytes';
import { openRecording } from './formats/open';
import { markDoubtful } from './pitch/doubt';
import { decibels, emptyEvidence, EVIDENCE, type PitchEvidence } from './pitch/evidence';
import { chooseTracker } from './pitch/track';
import { SampleReader } from './sample-reader';
import { forEachSegment } from './segments';

/** Part of every cache key. Raise it with any change that alters a result. */
export const ANALYSIS_VERSION = 9;

/** A sentence's headers and frames would take dozens of small reads. */
const READ_WHOLE_BYTES = 2 ** 20;

export interface AnalysisOptions {
  /** Counted from 0; without it, the channels are mixed. */
  readonly channel?: number;
  readonly clock?: ClockCue;
  readonly withCepstra: boolean;
  readonly pitch: Config['pitch'];
}

/** F0, energy and MFCCs of a recording. Throws a UserError that names the cause. */
export async function analyseAudio(
  source: ByteSource,
  options: AnalysisOptions,
  cancellation: Cancellation,
): Promise<Acoustics> {
  const { evidence, ...measured } = await measureFrames(source, options, cancellation);
  const hz = chooseTracker(options.pitch).keepVoiced(evidence);
  return { ...measured, pitch: { hz, doubtful: markDoubtful(hz, evidence) } };
}

/** The one pass over the samples. Voicing is decided after it, because it depends on the whole recording's levels. */
export async function measureFrames(
  source: ByteSource,
  { channel, clock, withCepstra, pitch }: AnalysisOptions,
  cancellation: Cancellation,
): Promise<Omit<Acoustics, 'pitch'> & { evidence: PitchEvidence }> {
  const tracker = chooseTracker(pitch);
  const bytes = source.size <= READ_WHOLE_BYTES ? memorySource(source.read(0, source.size)) : source;
  const recording = openRecording(bytes, clock);
  const reader = new SampleReader(recording, { from: 0, to: recording.sampleCount, channel }, cancellation);
  const totalFrames = frameCountOf(recording.sampleCount / recording.sampleRate);
  const evidence = emptyEvidence(totalFrames);
  const energyDb = new Float32Array(totalFrames);
  const cepstra = withCepstra ? new Float32Array(totalFrames * CEPSTRA_PER_FRAME) : undefined;
  await forEachSegment(recording, reader, ({ waveform, frameCount, keep }) => {
    keep(waveform.framePower(frameCount, WINDOW_SEC), energyDb);
    if (cepstra) keep(computeCepstra(waveform, frameCount), cepstra);
    const found = tracker.track(waveform, frameCount);
    for (const name of EVIDENCE) keep(found[name], evidence[name]);
  });
  for (let frame = 0; frame < totalFrames; frame++) energyDb[frame] = decibels(energyDb[frame]);
  const info = infoOf(recording, recording.damage ?? reader.damage);
  return { info, evidence, energyDb, ...(cepstra && { cepstra }) };
}
