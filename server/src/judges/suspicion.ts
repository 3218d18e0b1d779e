// From a held-out posterior to the probability that a label is wrong, by Bayes's rule through a matrix of slip rates.
import { argMax, sum } from '../base/numbers';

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

/** How many labels are taken to be wrong before any is seen, where a judge knows no better. */
export const USUAL_ERROR_RATE = 0.01;
/** The usual rates weigh as much as so many labels of each class. */
const PRIOR_LABELS = 500;
const ROUNDS = 20;

export function slipsFrom(classCount: number, rateOf: (truth: number, given: number) => number): Slips {
  const classes = [...Array(classCount).keys()];
  return classes.map((truth) => {
    const rates = classes.map((given) => (given === truth ? 0 : rateOf(truth, given)));
    return rates.with(truth, 1 - sum(rates));
  });
}

/** Estimates a corpus's own slips by expectation-maximisation, starting from the usual ones. */
export function learnSlips(labels: readonly Labelled[], usual: Slips): Slips {
  let slips = usual;
  for (let round = 0; round < ROUNDS; round++) {
    const counts = usual.map((rates) => rates.map((rate) => PRIOR_LABELS * rate));
    for (const label of labels) {
      truthsOf(slips, label).forEach((share, truth) => (counts[truth][label.given] += share));
    }
    slips = counts.map((row) => row.map((count) => count / sum(row)));
  }
  return slips;
}

/** The probability that a label is wrong, and the likeliest class to replace it. */
export function suspect(slips: Slips, label: Labelled): { suspicion: number; suggested: number } {
  const truths = truthsOf(slips, label);
  const rivals = label.posterior.map((share, other) => (isRight(label, other) ? -1 : share));
  return { suspicion: Math.max(0, 1 - truths[label.given]), suggested: argMax(rivals) };
}

/** The probability of each true class, once the label is seen. Those that make it right count as the given one. */
function truthsOf(slips: Slips, label: Labelled): number[] {
  const { given, posterior } = label;
  const joint = posterior.map(() => 0);
  posterior.forEach((share, other) => {
    const truth = isRight(label, other) ? given : other;
    joint[truth] += share * slips[truth][given];
  });
  const total = sum(joint);
  return joint.map((share) => share / total);
}

function isRight({ given, alsoRight }: Labelled, truth: number): boolean {
  return truth === given || (alsoRight?.includes(truth) ?? false);
}
