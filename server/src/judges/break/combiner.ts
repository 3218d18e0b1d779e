// The calibrated combiner: for each step from one level to the next, a logistic regression on whether a juncture that
// has reached the lower level takes the step. It is fitted to evidence about files that the evidence's sources never saw.
import * as v from 'valibot';
import { sigmoid, sum } from '../../base/numbers';
import { type BinaryExamples, fitLogistic, logitOf, type Prior } from '../../models/classifiers/logistic';
import { finiteFloats } from '../../models/network/network';
import { memoise } from '../../prosody/memo';
import type { Evidence } from './evidence';
import { HABIT_REACHES } from './habits';
import { edgeStrength, pauseStrength } from './reading';
import { SOUND_WIDTH } from './sound';

/** The share of breaks that training takes to be missing or surplus. Two levels are too often a matter of taste for this. */
const ERROR_RATE = 0.002;
const MIN_HEARD_JUNCTURES = 150;
const NEIGHBOUR_WIDTH = 5;

/** Quotation marks and brackets often stand where no break is. */
const isStop = memoise((punctuation) => Number(/[^"'“”‘’()（）《》「」『』]/.test(punctuation)));

/** What a combiner may use beside text and timing. */
interface Sources {
  readonly sound: boolean;
  /** The given labels of the file's other junctures. */
  readonly neighbours: boolean;
}

export interface Combiner extends Sources {
  /** For each step. */
  readonly weights: readonly Float32Array[];
}

const prior = (mean: number, deviation: number): Prior => ({ mean, deviation });
const UNUSED = prior(0, 0);

/** What is believed before any file is seen, in the order of `writeFeatures`. On a small corpus it counts for much. */
function priorsFor(step: number, { sound, neighbours }: Sources): Prior[] {
  const isFirst = step === 0;
  const own = {
    bias: prior(0, 1),
    sequence: prior(1, 0.3),
    network: prior(0.6, 0.3),
    pause: prior(isFirst ? 2 : 0.5, 0.7),
    punctuation: prior(isFirst ? 2 : 0.5, 0.7),
    wordEdge: prior(isFirst ? 1 : 0, 0.7),
    lengthening: prior(0.5, 1),
  };
  const around = [prior(isFirst ? 0.7 : 0, 0.3)];
  while (around.length < NEIGHBOUR_WIDTH) around.push(prior(0, 0.5));
  const heard = [prior(0.3, 0.4), prior(isFirst ? 0 : 0.3, 0.4), prior(0.3, 0.4)];
  while (heard.length < SOUND_WIDTH) heard.push(prior(0, 0.3));
  return [
    ...Object.values(own),
    ...HABIT_REACHES.map(() => prior(0, 0.5)),
    ...around.map((belief) => (neighbours ? belief : UNUSED)),
    ...heard.map((belief) => (sound ? belief : UNUSED)),
  ];
}

const WIDTH = priorsFor(0, { sound: true, neighbours: true }).length;

export const combinerSchema: v.GenericSchema<unknown, Combiner> = v.object({
  sound: v.boolean(),
  neighbours: v.boolean(),
  weights: v.array(
    v.pipe(
      finiteFloats,
      v.check((weights) => weights.length === WIDTH),
    ),
  ),
});

export interface Example {
  readonly evidence: Evidence;
  readonly classes: Uint8Array;
}

/** One combiner for each set of sources that enough examples have. */
export function trainCombiners(examples: readonly Example[], stepCount: number): Combiner[] {
  const heard = examples.filter(({ evidence }) => evidence.sound);
  const isHeard = sum(heard.map(({ classes }) => classes.length)) >= MIN_HEARD_JUNCTURES;
  return (isHeard ? [false, true] : [false]).flatMap((sound) => {
    const steps = Array.from({ length: stepCount }, (_, step) => rowsFor(sound ? heard : examples, step));
    return [false, true].map((neighbours) => ({
      sound,
      neighbours,
      weights: steps.map((rows, step) =>
        fitLogistic(rows, priorsFor(step, { sound, neighbours }), step === 0 ? ERROR_RATE : 0),
      ),
    }));
  });
}

const features = new Float32Array(WIDTH);

/** The probability of each class at each juncture. Neighbours count if the evidence has them, and sound likewise. */
export function combine(combiners: readonly Combiner[], evidence: Evidence): number[][] {
  const usable = combiners.filter(({ neighbours }) => neighbours === (evidence.neighbours !== undefined));
  const { weights } = usable.findLast(({ sound }) => !sound || evidence.sound) ?? combiners[0];
  return evidence.pass.reading.take.speech.syllables.map((_syllable, index) => {
    const shares = [1];
    for (let step = 0; step < weights.length; step++) {
      writeFeatures(features, 0, evidence, index, step);
      const onward = sigmoid(logitOf(weights[step], features, 0));
      shares.push(shares[step] * onward);
      shares[step] *= 1 - onward;
    }
    return shares;
  });
}

function rowsFor(examples: readonly Example[], step: number): BinaryExamples {
  const answers: boolean[] = [];
  const rows = new Float32Array(WIDTH * sum(examples.map(({ classes }) => classes.length)));
  for (const { evidence, classes } of examples) {
    classes.forEach((given, index) => {
      if (given < step) return;
      writeFeatures(rows, WIDTH * answers.length, evidence, index, step);
      answers.push(given > step);
    });
  }
  return { rows, answers };
}

function writeFeatures(
  row: Float32Array,
  first: number,
  evidence: Evidence,
  index: number,
  step: number,
): void {
  const { pass, network, leans, neighbours, sound } = evidence;
  const { take, text, stretches } = pass.reading;
  const slot = index * pass.stepCount + step;
  const isInner = index < take.speech.syllables.length - 1;
  let at = first;
  row[at++] = 1;
  row[at++] = pass.sequence[slot];
  row[at++] = network ? network[slot] - pass.sequence[slot] : 0;
  row[at++] = pauseStrength(take.speech, index);
  row[at++] = isInner ? isStop(take.speech.syllables[index].punctuation) : 0;
  row[at++] = isInner ? edgeStrength(text, index) : 0;
  row[at++] = isInner ? stretches.whole[index] + stretches.last[index] : 0;
  for (const lean of leans[step]) row[at++] = lean;
  const around = isInner ? neighbours : undefined;
  row[at++] = around ? around.cuts[index] - pass.sequence[slot - step] : 0;
  row[at++] = around ? Math.sqrt(around.before[slot]) - 2 : 0;
  row[at++] = around ? Math.sqrt(around.after[slot]) - 2 : 0;
  row[at++] = around ? Number(around.before[slot] <= 2) : 0;
  row[at++] = around ? Number(around.after[slot] <= 2) : 0;
  for (let measure = 0; measure < SOUND_WIDTH; measure++)
    row[at++] = sound ? sound[index * SOUND_WIDTH + measure] : 0;
}
