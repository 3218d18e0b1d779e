// Refits the weights of the voicing cues, to show how the decision fares on a speaker whom it has never heard.
import { readFileSync } from 'node:fs';
import { Cancellation } from '../../server/src/base/cancel';
import { deviation, mean, sigmoid } from '../../server/src/base/numbers';
import { Random } from '../../server/src/base/random';
import { measureFrames } from '../../server/src/signal/analyse';
import { readSamples } from '../../server/src/signal/audio';
import { memorySource } from '../../server/src/signal/formats/bytes';
import { VoicingCues } from '../../server/src/signal/pitch/voicing';
import { encodeWav } from '../../server/src/signal/wav';
import { isFrameError, nearestFrame, referenceRecordings } from '../support/pitch-reference';

/** One row for each reference frame, with noise of a falling spectrum added at a signal-to-noise ratio. */
export async function cueRows(snrDb = Infinity) {
  const random = new Random(1);
  const rows = [];
  for (const { speaker, path, reference } of [...referenceRecordings().values()].flat()) {
    const { samples, sampleRate } = await readSamples(memorySource(readFileSync(path)), {
      start: 0,
      end: Infinity,
    });
    const noiseSize = deviation(samples) * 10 ** (-snrDb / 20);
    let noise = 0;
    const noisy = samples.map((sample) => sample + noiseSize * (noise = 0.8 * noise + 0.6 * random.normal()));
    const source = memorySource(encodeWav(noisy, sampleRate));
    const { evidence } = await measureFrames(source, { withCepstra: false, pitch: {} }, new Cancellation());
    const cues = new VoicingCues(evidence);
    for (const { time, hz: referenceHz } of reference) {
      const frame = nearestFrame(time, evidence.hz.length);
      const weight = speaker.startsWith('fda') ? 0.2 : 1;
      rows.push({ speaker, referenceHz, weight, hz: evidence.hz[frame], cues: [...cues.at(frame)] });
    }
  }
  return rows;
}

const dot = (weights: number[], cues: number[]) =>
  cues.reduce((total, cue, at) => total + cue * weights[at], 0);

/** Logistic regression by Newton's method; each step is solved by Gauss-Seidel sweeps. */
export function fitWeights(rows) {
  let weights = rows[0].cues.map(() => 0);
  for (let step = 0; step < 9; step++) {
    const gradient = weights.map(() => 0);
    const curvature = weights.map(() => weights.map(() => 0));
    for (const { cues, referenceHz, weight } of rows) {
      const probability = sigmoid(dot(weights, cues));
      for (let i = 0; i < cues.length; i++) {
        gradient[i] += weight * cues[i] * (Number(referenceHz > 0) - probability);
        for (let j = 0; j < cues.length; j++)
          curvature[i][j] += weight * probability * (1 - probability) * cues[i] * cues[j];
      }
    }
    const change = weights.map(() => 0);
    for (let sweep = 0; sweep < 5000; sweep++) {
      for (const i of change.keys()) change[i] += (gradient[i] - dot(change, curvature[i])) / curvature[i][i];
    }
    weights = weights.map((value, i) => value + change[i]);
  }
  return weights;
}

export const frameErrorPercent = (rows, weights: number[]) =>
  100 *
  mean(
    rows.map(({ cues, hz, referenceHz }) =>
      Number(isFrameError(referenceHz, dot(weights, cues) > 0 ? hz : 0)),
    ),
  );
