// Trains the network that decides voicing, on synthetic speech alone: `npx tsx scripts/voicing/train.ts`.
import { writeFileSync } from 'node:fs';
import { Cancellation } from '../../server/src/base/cancel';
import { Random } from '../../server/src/base/random';
import { type Network, trainNetwork } from '../../server/src/models/network/network';
import { frameTime } from '../../server/src/signal/acoustics';
import { measureFrames } from '../../server/src/signal/analyse';
import { memorySource } from '../../server/src/signal/formats/bytes';
import {
  CUES_PER_FRAME,
  NEAR_CUE_COUNT,
  VoicingCues,
  WIDE_CUE_COUNT,
} from '../../server/src/signal/pitch/voicing-cues';
import { encodeWav } from '../../server/src/signal/wav';
import { SAMPLE_RATE } from '../../server/src/synthesis/voice';
import { babble, heldNote } from './babble';
import { inTheField, record } from './room';

const OUTPUT = 'server/src/signal/pitch/voicing-network.json';
const VOICES = { count: 1000, lowestHz: 70, highestHz: 450, durationSec: 2.5 };
/** A held vowel has no pause and never fades, and must not pass for a crowd's murmur. */
const HELD_NOTES = 120;
const UNIT_COUNT = 24;
/** Real speech differs from ours in every cue, so training blurs each with noise of this deviation. */
const BLUR = [0.04, 0.04, 0.04, 0.04, 0.04, 0.032, 0.048, 0.048, 0.06];
const WIDE_BLUR = 0.055;
const INPUT_COUNT = NEAR_CUE_COUNT + WIDE_CUE_COUNT;
const GROSS_ERROR = 0.2;

/** Each voice is recorded three times. The third is cut as tightly as a word from a list, perhaps without any pause. */
function* recordings(random: Random): Generator<{ samples: Float32Array; trueHz: Float32Array }> {
  const { count, lowestHz, highestHz, durationSec } = VOICES;
  const voices = Array.from({ length: count }, () =>
    babble(random, lowestHz * (highestHz / lowestHz) ** random.next(), durationSec),
  );
  const crowd = voices.map(({ samples }) => samples);
  for (const { samples, hz } of voices) {
    const fromMs = random.below(1500);
    for (const [from, to] of [
      [0, Infinity],
      [0, Infinity],
      [fromMs, fromMs + 300 + random.below(700)],
    ]) {
      const recorded = record(random, inTheField(random, samples, crowd));
      yield {
        samples: recorded.subarray((from * SAMPLE_RATE) / 1000, (to * SAMPLE_RATE) / 1000),
        trueHz: hz.subarray(from),
      };
    }
  }
  for (let left = HELD_NOTES; left > 0; left--) {
    const { samples, hz } = heldNote(random);
    yield { samples: record(random, samples), trueHz: hz };
  }
}

async function makeExamples(): Promise<{ rows: Float32Array; labels: Uint8Array }> {
  const random = new Random(1);
  const blurred = (cue: number, at: number): number =>
    cue +
    (at < NEAR_CUE_COUNT ? BLUR[at % CUES_PER_FRAME] : WIDE_BLUR) * Math.sqrt(12) * (random.next() - 0.5);
  const [rows, labels]: [Float32Array[], number[]] = [[], []];
  for (const { samples, trueHz } of recordings(random)) {
    const source = memorySource(encodeWav(samples, SAMPLE_RATE));
    const { evidence } = await measureFrames(source, { withCepstra: false, pitch: {} }, new Cancellation());
    const cues = new VoicingCues(evidence);
    evidence.hz.forEach((trackedHz, frame) => {
      const hz = trueHz[Math.floor(1000 * frameTime(frame))];
      if (Number.isNaN(hz)) return;
      const row = new Float32Array(INPUT_COUNT);
      cues.writeNear(frame, row.subarray(0, NEAR_CUE_COUNT));
      cues.writeWide(frame, row.subarray(NEAR_CUE_COUNT));
      rows.push(row.map(blurred));
      // A wrong F0 is worse than none.
      labels.push(Number(Math.abs(trackedHz / hz - 1) <= GROSS_ERROR));
    });
  }
  const joined = new Float32Array(rows.length * INPUT_COUNT);
  rows.forEach((row, index) => joined.set(row, index * INPUT_COUNT));
  return { rows: joined, labels: Uint8Array.from(labels) };
}

/** As kernels/assembly/voicing.ts reads them: for raw cues, and with one output, the log odds of voicing. */
function layOut({ means, deviations, weights }: Network): number[] {
  const unitWidth = weights.length / UNIT_COUNT;
  const units = Array.from({ length: UNIT_COUNT }, (_, unit) => {
    const own = weights.subarray(unit * unitWidth, (unit + 1) * unitWidth);
    const inputs = Array.from(deviations, (deviation, input) => own[1 + input] / deviation);
    const bias = inputs.reduce((total, weight, input) => total - weight * means[input], own[0]);
    const [unvoiced, voiced] = own.subarray(-8);
    return [bias, ...inputs, voiced - unvoiced];
  });
  return Array.from({ length: UNIT_COUNT / 8 }, (_, group) =>
    units[0].flatMap((_weight, at) => units.slice(8 * group, 8 * group + 8).map((unit) => unit[at])),
  ).flat();
}

const examples = { ...(await makeExamples()), width: INPUT_COUNT, classCount: 2 };
const options = { hiddenUnits: UNIT_COUNT, epochs: 6, rate: 0.002, keptShare: 0.9, noise: 0, decay: 1e-4 };
const weights = layOut(trainNetwork(examples, options, new Cancellation()));
const rounded = weights.map((weight) => Number(weight.toFixed(3)));
writeFileSync(OUTPUT, `${JSON.stringify({ unitCount: UNIT_COUNT, weights: rounded })}\n`);
console.log(`Wrote ${OUTPUT}, from ${examples.labels.length} frames`);
