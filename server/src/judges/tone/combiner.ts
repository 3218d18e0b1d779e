// A conditional logit over the five tones. It is fitted to held-out evidence, which is what calibrates it.
import type { Cancellation } from '../../base/cancel';
import { clamp, softmax } from '../../base/numbers';
import { Random } from '../../base/random';
import { TONES } from '../../models/cdm/context';
import { CHARACTER_FEATURES, type Evidence, EVIDENCE_WIDTH, PHONE_FEATURES } from './evidence';

/** The share of labels that are taken to be wrong, with any other tone alike. */
const ERROR_RATE = 0.01;
/** Training estimates the share, up to this. Otherwise a corpus with many errors would teach that anything goes. */
const MAX_ERROR_RATE = 0.05;
/** The estimate follows about this many steps. */
const ERROR_RATE_MEMORY = 2000;

/** An example that is predicted this surely has no gradient to speak of. */
const CERTAIN = 0.998;
const MIN_EXAMPLES = 150;
const [MAX_STEPS, MAX_EPOCHS] = [10_000, 10];
const RATE = 0.5;
/** A Gaussian prior's precision on each weight. */
const PRIOR_PRECISION = 1;

export interface Example {
  readonly evidence: Evidence;
  readonly tone: number;
}

export type EvidenceSet = Pick<Evidence, 'hasCharacter' | 'hasSound'>;

/** The weights for one set of evidence. */
export interface Combiner extends EvidenceSet {
  readonly weights: Float32Array;
}

/** One combiner for each set of evidence that enough examples have, the richest first. */
export function trainCombiners(examples: readonly Example[], cancellation: Cancellation): Combiner[] {
  const sets = [true, false].flatMap((hasSound) =>
    [true, false].map((hasCharacter) => ({ hasSound, hasCharacter })),
  );
  return sets.flatMap((set) => {
    cancellation.check();
    const usable = examples.filter(({ evidence }) => covers(evidence, set));
    const isBarest = !set.hasCharacter && !set.hasSound;
    return usable.length >= MIN_EXAMPLES || isBarest ? [{ ...set, weights: fit(usable, set) }] : [];
  });
}

/** The probability of each tone, by the richest combiner whose evidence is there and allowed. */
export function combine(
  combiners: readonly Combiner[],
  evidence: Evidence,
  allowed: EvidenceSet = evidence,
): number[] {
  const { weights } =
    combiners.find((combiner) => covers(evidence, combiner) && covers(allowed, combiner)) ??
    combiners[combiners.length - 1];
  return probabilities(weights, evidence.features, []);
}

/** The probability that a label is wrong, when the tones that would make it right have this probability. */
export function suspicionOf(support: number): number {
  const wrong = (ERROR_RATE / (TONES.length - 1)) * Math.max(0, 1 - support);
  return wrong / (wrong + (1 - ERROR_RATE) * support);
}

function covers(evidence: EvidenceSet, set: EvidenceSet): boolean {
  return (evidence.hasCharacter || !set.hasCharacter) && (evidence.hasSound || !set.hasSound);
}

function probabilities(weights: Float32Array, features: Float32Array, out: number[]): number[] {
  for (let tone = 0; tone < TONES.length; tone++) {
    let score = 0;
    for (let at = 0; at < EVIDENCE_WIDTH; at++) score += weights[at] * features[tone * EVIDENCE_WIDTH + at];
    out[tone] = score;
  }
  return softmax(out);
}

/** AdaGrad with a falling rate, on the likelihood of labels of which some are wrong. */
function fit(examples: readonly Example[], { hasCharacter, hasSound }: EvidenceSet): Float32Array {
  const weights = new Float32Array(EVIDENCE_WIDTH);
  const used = [...weights.keys()].filter(
    (at) => at < PHONE_FEATURES || (at < PHONE_FEATURES + CHARACTER_FEATURES ? hasCharacter : hasSound),
  );
  const squares = new Float64Array(EVIDENCE_WIDTH).fill(1);
  const [random, shares] = [new Random(1), TONES.map(() => 0)];
  const steps = Math.min(MAX_STEPS, MAX_EPOCHS * examples.length);
  let doubt = 2 * ERROR_RATE;
  for (let step = 0; step < steps; step++) {
    const {
      evidence: { features },
      tone,
    } = random.pick(examples);
    probabilities(weights, features, shares);
    const errorRate = clamp(doubt, ERROR_RATE, MAX_ERROR_RATE);
    const byChance = errorRate / (TONES.length - 1);
    const right = (1 - errorRate - byChance) * shares[tone - 1];
    // A label that is probably wrong teaches little.
    const trust = right / (right + byChance);
    doubt += ((byChance * (1 - shares[tone - 1])) / (right + byChance) - doubt) / ERROR_RATE_MEMORY;
    if (shares[tone - 1] > CERTAIN) continue;
    const rate = RATE * Math.min(1, 2 * (1 - step / steps));
    for (const at of used) {
      let expected = 0;
      for (let other = 0; other < TONES.length; other++)
        expected += shares[other] * features[other * EVIDENCE_WIDTH + at];
      const gradient =
        trust * (features[(tone - 1) * EVIDENCE_WIDTH + at] - expected) -
        (PRIOR_PRECISION * weights[at]) / examples.length;
      squares[at] += gradient * gradient;
      weights[at] += (rate * gradient) / Math.sqrt(squares[at]);
    }
  }
  return weights;
}
