// The calibrated combiner: for each step from one level to the next, a logistic regression on whether a juncture that
// has reached the lower level takes the step. It is fitted to evidence about files that the evidence's sources never saw.
import * as v from 'valibot';
import { sigmoid } from '../../base/numbers';
import { fitLogistic, logitOf, type Prior } from '../../models/classifiers/logistic';
import { finiteFloats } from '../../models/network/network';
import type { Evidence } from './evidence';
import { HABIT_REACHES } from './habits';
import { edgeStrength, pauseStrength } from './reading';
import { SOUND_WIDTH } from './sound';

/** The share of labels that training takes to be wrong. */
const ERROR_RATE = 0.002;
/** Two dozen weights need no more examples than this. */
const MAX_EXAMPLES = 12_000;
const MIN_HEARD_JUNCTURES = 150;

/** What a combiner may use beside text and timing. */
export interface Sources {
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

/** What is believed before any file is seen, in the order of `featuresOf`. On a small corpus it counts for much. */
function priorsFor(step: number, { sound, neighbours }: Sources): Prior[] {
  const isFirst = step === 0;
  const heard = [prior(0.3, 0.4), prior(isFirst ? 0 : 0.3, 0.4), prior(0.3, 0.4)];
  while (heard.length < SOUND_WIDTH) heard.push(prior(0, 0.3));
  const around = [prior(isFirst ? 0.5 : 0, 0.3), ...new Array<Prior>(4).fill(prior(0, 0.5))];
  return [
    prior(0, 1),
    prior(1, 0.3),
    prior(0.6, 0.3),
    prior(isFirst ? 2 : 0.5, 0.7),
    prior(isFirst ? 2 : 0.5, 0.7),
    prior(isFirst ? 1 : 0, 0.7),
    ...HABIT_REACHES.map(() => prior(0, 0.5)),
    ...around.map((own) => (neighbours ? own : UNUSED)),
    ...heard.map((own) => (sound ? own : UNUSED)),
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
  const isHeard = heard.reduce((count, { classes }) => count + classes.length, 0) >= MIN_HEARD_JUNCTURES;
  return (isHeard ? [false, true] : [false]).flatMap((sound) => {
    const steps = Array.from({ length: stepCount }, (_, step) => rowsFor(sound ? heard : examples, step));
    return [false, true].map((neighbours) => {
      const sources = { sound, neighbours };
      return {
        ...sources,
        weights: steps.map((rows, step) => fitLogistic(rows, priorsFor(step, sources), ERROR_RATE)),
      };
    });
  });
}

/** The probability of each class at each juncture. Neighbours count if the evidence has them, and sound likewise. */
export function combine(combiners: readonly Combiner[], evidence: Evidence): number[][] {
  const usable = combiners.filter(({ neighbours }) => neighbours === (evidence.neighbours !== undefined));
  const { weights } = usable.findLast(({ sound }) => !sound || evidence.sound) ?? combiners[0];
  return evidence.reading.take.speech.syllables.map((_syllable, index) => {
    let reached = 1;
    const shares = weights.map((own, step) => {
      const logit = logitOf(own, featuresOf(evidence, index, step));
      const share = reached * sigmoid(-logit);
      reached *= sigmoid(logit);
      return share;
    });
    return [...shares, reached];
  });
}

function rowsFor(examples: readonly Example[], step: number): { features: number[]; isPositive: boolean }[] {
  const places = examples.flatMap((example) =>
    [...example.classes.keys()].flatMap((index) =>
      example.classes[index] >= step ? { example, index } : [],
    ),
  );
  const stride = Math.max(1, places.length / MAX_EXAMPLES);
  return Array.from({ length: Math.floor(places.length / stride) }, (_, at) => {
    const { example, index } = places[Math.floor(at * stride)];
    return { features: featuresOf(example.evidence, index, step), isPositive: example.classes[index] > step };
  });
}

const NO_NEIGHBOURS = [0, 0, 0, 0, 0];

function featuresOf(evidence: Evidence, index: number, step: number): number[] {
  const { reading, stepCount, sequence, network, leans, neighbours, sound } = evidence;
  const { speech } = reading.take;
  const at = index * stepCount + step;
  const isLast = index === speech.syllables.length - 1;
  const features = [
    1,
    sequence[at],
    network ? network[at] - sequence[at] : 0,
    pauseStrength(speech, index),
    Number(!isLast && /[^"'“”‘’()（）《》「」『』]/.test(speech.syllables[index].punctuation)),
    isLast ? 0 : edgeStrength(reading.text, index),
    ...leans[step],
    ...(neighbours?.(index, step) ?? NO_NEIGHBOURS),
  ];
  for (let measure = 0; measure < SOUND_WIDTH; measure++)
    features.push(sound?.[index * SOUND_WIDTH + measure] ?? 0);
  return features;
}
