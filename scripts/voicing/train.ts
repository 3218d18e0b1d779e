// Trains the network that decides voicing, on synthetic speech alone: `npx tsx scripts/voicing/train.ts`.
import { writeFileSync } from 'node:fs';
import { Cancellation } from '../../server/src/base/cancel';
import { Random } from '../../server/src/base/random';
import { type Network, trainNetwork } from '../../server/src/models/network/network';
import { frameTime } from '../../server/src/signal/acoustics';
import { measureFrames } from '../../server/src/signal/analyse';
import { memorySource } from '../../server/src/signal/formats/bytes';
import { CUES_PER_FRAME, INPUT_COUNT, levelsOf, writeCues } from '../../server/src/signal/pitch/voicing';
import { encodeWav } from '../../server/src/signal/wav';
import { SAMPLE_RATE } from '../../server/src/synthesis/voice';
import { babble } from './babble';
import { record } from './room';

const OUTPUT = 'server/src/signal/pitch/voicing-network.json';
const VOICES = { count: 800, lowestHz: 70, highestHz: 450, durationSec: 2.5 };
const UNIT_COUNT = 24;
/** Real speech differs from ours in every cue, so training blurs each with noise of this deviation. */
const BLUR = [0.04, 0.04, 0.04, 0.04, 0.04, 0.032, 0.048, 0.048, 0.06];
const GROSS_ERROR = 0.2;

async function makeExamples(): Promise<{ rows: Float32Array; labels: Uint8Array }> {
  const random = new Random(1);
  const [rows, labels]: [Float32Array[], number[]] = [[], []];
  for (let voice = 0; voice < VOICES.count; voice++) {
    const meanHz = VOICES.lowestHz * (VOICES.highestHz / VOICES.lowestHz) ** random.next();
    const { samples, hz } = babble(random, meanHz, VOICES.durationSec);
    const source = memorySource(encodeWav(record(random, samples), SAMPLE_RATE));
    const { evidence } = await measureFrames(source, { withCepstra: false, pitch: {} }, new Cancellation());
    const cues = new Float32Array((evidence.hz.length - 1) * CUES_PER_FRAME + INPUT_COUNT);
    writeCues(evidence, levelsOf(evidence), 0, cues);
    evidence.hz.forEach((trackedHz, frame) => {
      const trueHz = hz[Math.floor(1000 * frameTime(frame))];
      if (Number.isNaN(trueHz)) return;
      const row = cues.subarray(frame * CUES_PER_FRAME, frame * CUES_PER_FRAME + INPUT_COUNT);
      rows.push(
        row.map((cue, at) => cue + BLUR[at % CUES_PER_FRAME] * Math.sqrt(12) * (random.next() - 0.5)),
      );
      // A wrong F0 is worse than none.
      labels.push(Number(Math.abs(trackedHz / trueHz - 1) <= GROSS_ERROR));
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
