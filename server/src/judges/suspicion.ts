// From a held-out posterior to the probability that a label is wrong, by Bayes's rule through a matrix of slip rates.
// Each corpus's own rates are learnt from its labels, as in confident learning (Northcutt, Jiang and Chuang 2021).
import { clamp, mean, sigmoid, sum } from '../base/numbers';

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
/** A round that gains less log-likelihood than this is the last. */
const CONVERGED = 0.01;
/** A class that is less likely than this has no bearing on the rates. */
const NEGLIGIBLE = 1e-5;
const FEW_FLAGS = { count: 20, share: 0.003 };
const SURE_ON_AVERAGE = 0.8;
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
  const learn = slipLearner(labels, usual);
  // The labels alone choose the sharpening, which would otherwise make up for rates that the prior holds too high.
  let [sharpening, best] = [0, learn(0, 1, usual)];
  while (sharpening < MAX_SHARPENING) {
    const next = learn(sharpening + SHARPENING_STEP, 1, best.slips);
    if (next.logLikelihood <= best.logLikelihood) break;
    [sharpening, best] = [sharpening + SHARPENING_STEP, next];
  }
  // Like the rates, it keeps near what is usual, which is none, until there are many labels.
  sharpening *= labels.length / (labels.length + PRIOR_LABELS * usual.length);
  return { slips: learn(sharpening, PRIOR_LABELS, best.slips).slips, sharpening };
}

/**
 * A model that trained on slips has learnt to expect them, so its small probabilities are too large to be those of the
 * true class. Each p becomes p^(1 - sharpening · ln p): at 0.04, 0.5 barely changes, and 0.01 becomes 0.004.
 */
function sharpened(logShare: number, sharpening: number): number {
  return Math.exp(logShare * (1 - sharpening * logShare)) || 0;
}

/** The probability that a label is wrong, and the likeliest class to replace it. */
export function suspect(
  { slips, sharpening }: Calibration,
  label: Labelled,
): { suspicion: number; suggested: number } {
  const { given, posterior } = label;
  let [right, wrong, highest, suggested] = [0, 0, -1, 0];
  for (let truth = 0; truth < posterior.length; truth++) {
    const share = sharpened(Math.log(posterior[truth]), sharpening);
    if (isRight(label, truth)) right += share * slips[given][given];
    else {
      const joint = share * slips[truth][given];
      wrong += joint;
      if (joint > highest) [highest, suggested] = [joint, truth];
    }
  }
  return { suspicion: wrong / (right + wrong) || 0, suggested };
}

/**
 * Where labels often part from the sound by rule, as lexical tones do, that is learnt as slips, and gives many doubtful
 * flags. Plain slips give sure ones. So of flags that are doubtful on average, only the strongest few are shown.
 */
export function thresholdAgainstFlood(
  labels: readonly Labelled[],
  calibration: Calibration,
  usual: number,
): number {
  const flagged = labels
    .map((label) => suspect(calibration, label).suspicion)
    .filter((suspicion) => suspicion >= usual)
    .sort((a, b) => b - a);
  const few = Math.ceil(Math.max(FEW_FLAGS.count, FEW_FLAGS.share * labels.length));
  return flagged.length > few && mean(flagged) < SURE_ON_AVERAGE ? flagged[few - 1] : usual;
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

/** Gives what learns the slips by expectation-maximisation. The usual rates count as much as `priorLabels` of each class. */
function slipLearner(
  labels: readonly Labelled[],
  usual: Slips,
): (sharpening: number, priorLabels: number, start: Slips) => { slips: Slips; logLikelihood: number } {
  const classCount = usual.length;
  // For each label, a run of the classes that it may truly have: each with its log probability and its cell of the slips.
  const [ends, logs, cells]: number[][] = [[], [], []];
  for (const label of labels) {
    label.posterior.forEach((share, truth) => {
      if (share < NEGLIGIBLE && !isRight(label, truth)) return;
      logs.push(Math.log(share));
      cells.push((isRight(label, truth) ? label.given : truth) * classCount + label.given);
    });
    ends.push(logs.length);
  }
  const shares = new Float64Array(logs.length);
  return (sharpening, priorLabels, start) => {
    let [slips, logLikelihood, logTotal] = [start, -Infinity, 0];
    for (let label = 0, at = 0; label < ends.length; label++) {
      let total = Number.MIN_VALUE;
      for (; at < ends[label]; at++) total += shares[at] = sharpened(logs[at], sharpening);
      logTotal += Math.log(total);
    }
    for (let round = 0; round < ROUNDS; round++) {
      const rates = Float64Array.from(slips.flat());
      const counts = Float64Array.from(usual.flat(), (rate) => priorLabels * rate);
      const before = logLikelihood;
      logLikelihood = -logTotal;
      for (let label = 0, from = 0; label < ends.length; from = ends[label++]) {
        let total = Number.MIN_VALUE;
        for (let at = from; at < ends[label]; at++) total += shares[at] * rates[cells[at]];
        for (let at = from; at < ends[label]; at++)
          counts[cells[at]] += (shares[at] * rates[cells[at]]) / total;
        logLikelihood += Math.log(total);
      }
      const totals = usual.map((_, truth) =>
        sum(counts.subarray(truth * classCount, (truth + 1) * classCount)),
      );
      slips = slipsFrom(classCount, (truth, given) =>
        Math.max(counts[truth * classCount + given] / totals[truth], LEAST_SHARE * usual[truth][given]),
      );
      if (Math.abs(logLikelihood - before) < CONVERGED) break;
    }
    return { slips, logLikelihood };
  };
}

function isRight({ given, alsoRight }: Labelled, truth: number): boolean {
  return truth === given || (alsoRight?.includes(truth) ?? false);
}
