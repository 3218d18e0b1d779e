// From a held-out posterior to the probability that a label is wrong, by Bayes's rule through a matrix of slip rates.
// Each corpus's own rates are learnt from its labels, as in confident learning (Northcutt, Jiang and Chuang 2021).
import { argMax, clamp, sigmoid, sum } from '../base/numbers';

/** `slips[truth][given]` is how often a labeller writes one class where another is true. Each row sums to 1. */
export type Slips = readonly (readonly number[])[];

/** A label, and what a model that never saw it makes of its place. */
export interface Labelled {
  readonly given: number;
  /** The probability of each class. */
  readonly posterior: readonly number[];
  /** Other classes under which the label is right as it stands, as through tone sandhi. */
  readonly alsoRight?: readonly number[];
}

/** What a corpus's held-out labels say of its labellers and its model. */
export interface Calibration {
  readonly slips: Slips;
  /** See `sharpened`. */
  readonly sharpening: number;
}

/** How many labels are taken to be wrong before any is seen, where a judge knows no better. */
export const USUAL_ERROR_RATE = 0.01;
/** The usual rates weigh as much as so many labels of each class. */
const PRIOR_LABELS = 300;
/** No rate falls below this share of the usual one: the next edit may slip where nobody has yet. */
const LEAST_SHARE = 0.15;
const ROUNDS = 20;
const [SHARPENING_STEP, MAX_SHARPENING] = [0.01, 0.15];

export function slipsFrom(classCount: number, rateOf: (truth: number, given: number) => number): Slips {
  const classes = [...Array(classCount).keys()];
  return classes.map((truth) => {
    const rates = classes.map((given) => (given === truth ? 0 : rateOf(truth, given)));
    return rates.with(truth, 1 - sum(rates));
  });
}

/** The sharpening and the slips under which the given labels are likeliest. */
export function calibrate(labels: readonly Labelled[], usual: Slips): Calibration {
  const under = (sharpening: number): Labelled[] => labels.map((label) => sharpened(label, sharpening));
  // The labels alone choose the sharpening, which would otherwise make up for rates that the prior holds too high.
  let [sharpening, best] = [0, learnSlips(labels, usual, 1, usual)];
  while (sharpening < MAX_SHARPENING) {
    const next = learnSlips(under(sharpening + SHARPENING_STEP), usual, 1, best.slips);
    if (next.logLikelihood <= best.logLikelihood) break;
    [sharpening, best] = [sharpening + SHARPENING_STEP, next];
  }
  // Like the rates, it keeps near what is usual, which is none, until there are many labels.
  sharpening *= labels.length / (labels.length + PRIOR_LABELS * usual.length);
  return { slips: learnSlips(under(sharpening), usual, PRIOR_LABELS, best.slips).slips, sharpening };
}

/**
 * A model that trained on slips has learnt to expect them, so its small probabilities are too large to be those of the
 * true class. Each p becomes p^(1 - sharpening · ln p): at 0.04, 0.5 barely changes, and 0.01 becomes 0.004.
 */
export function sharpened({ given, posterior, alsoRight }: Labelled, sharpening: number): Labelled {
  const weights = posterior.map((share) => (share > 0 ? share ** (1 - sharpening * Math.log(share)) : 0));
  const total = sum(weights);
  return { given, alsoRight, posterior: weights.map((weight) => weight / total) };
}

/** The probability that a label is wrong, and the likeliest class to replace it. */
export function suspect(slips: Slips, label: Labelled): { suspicion: number; suggested: number } {
  const joint = merged(label).map((share, truth) => share * slips[truth][label.given]);
  const rivals = joint.map((share, truth) => (isRight(label, truth) ? -1 : share));
  return { suspicion: 1 - joint[label.given] / sum(joint) || 0, suggested: argMax(rivals) };
}

/**
 * How far the log odds of some flags should move, going by those of their kind that a reviewer has decided: the offset
 * of a logistic regression, with a standard normal prior. Three keeps of flags at 70% take the next to 41%.
 */
export function reviewOffset(decided: readonly { suspicion: number; wasWrong: boolean }[]): number {
  let offset = 0;
  for (let round = 0; round < ROUNDS; round++) {
    const expected = decided.map(({ suspicion }) => shiftedBy(clamp(suspicion, 0.01, 0.99), offset));
    const slope = sum(decided.map(({ wasWrong }, at) => Number(wasWrong) - expected[at])) - offset;
    offset += clamp(slope / (1 + sum(expected.map((share) => share * (1 - share)))), -1, 1);
  }
  return offset;
}

export function shiftedBy(suspicion: number, offset: number): number {
  return sigmoid(Math.log(suspicion / (1 - suspicion)) + offset);
}

/** By expectation-maximisation. The usual rates count as much as `priorLabels` of each class. */
function learnSlips(
  labels: readonly Labelled[],
  usual: Slips,
  priorLabels: number,
  start: Slips,
): { slips: Slips; logLikelihood: number } {
  const posteriors = labels.map(merged);
  let [slips, logLikelihood] = [start, 0];
  for (let round = 0; round < ROUNDS; round++) {
    const counts = usual.map((rates) => rates.map((rate) => priorLabels * rate));
    logLikelihood = 0;
    for (let at = 0; at < labels.length; at++) {
      const [{ given }, posterior] = [labels[at], posteriors[at]];
      let total = Number.MIN_VALUE;
      for (let truth = 0; truth < usual.length; truth++) total += posterior[truth] * slips[truth][given];
      for (let truth = 0; truth < usual.length; truth++)
        counts[truth][given] += (posterior[truth] * slips[truth][given]) / total;
      logLikelihood += Math.log(total);
    }
    slips = slipsFrom(usual.length, (truth, given) =>
      Math.max(counts[truth][given] / sum(counts[truth]), LEAST_SHARE * usual[truth][given]),
    );
  }
  return { slips, logLikelihood };
}

/** The posterior, with the classes that make a label right counted as the given one. */
function merged(label: Labelled): readonly number[] {
  const { given, posterior, alsoRight } = label;
  if (!alsoRight) return posterior;
  const right = sum(posterior.filter((_share, truth) => isRight(label, truth)));
  return posterior.map((share, truth) => (truth === given ? right : isRight(label, truth) ? 0 : share));
}

function isRight({ given, alsoRight }: Labelled, truth: number): boolean {
  return truth === given || (alsoRight?.includes(truth) ?? false);
}
