import { argMax, sum } from '../../base/numbers';
import type { Take } from '../../prosody/take';
import type { Assessment } from '../judge';
import { combine } from './combiner';
import { neighboursOf } from './evidence';
import { explainBreak } from './explain';
import { gatherEvidence, type Jury } from './jury';
import { classesOf, givenLabels } from './levels';
import { MIN_JUNCTURES } from './panel';
import { labelledRuns } from './pieces';

/** How often a labeller is taken to leave out a break, to add one, and to write a level that is one off or further off. */
const SLIP_RATES = { missing: 0.02, surplus: 0.02, nextLevel: 0.002, farLevel: 0.005 };
/** A wrong label makes those this near to it look wrong too. */
const SHADOW_SYLLABLES = 3;
/** ToBI's `3-`, `2p` and `X` say that the labeller was unsure. Such labels keep their order, and are never shown unasked. */
const UNSURE = /\d[-p?]|^[X?]/i;
const UNSURE_SCALE = 0.4;

export function judgeBreaks(jury: Jury, take: Take): Assessment[] {
  const { scale } = jury.reader;
  const evidence = gatherEvidence(jury, take);
  if ((evidence.pass.reading.text.hasWords ? jury.withWords : jury.withoutWords) < MIN_JUNCTURES / 2)
    return [];
  const [labels, classes] = [givenLabels(take), classesOf(scale, take)];
  const alone = combine(jury.combiners, evidence);
  const neighbours = neighboursOf(evidence.pass, classes);
  const inContext = combine(jury.combiners, { ...evidence, neighbours });
  const suspicions = inContext.map((shares, index) => suspicionOf(shares, classes[index]));

  const verdictAt = (index: number): Assessment => {
    const [syllable, given] = [take.speech.syllables[index], classes[index]];
    const near = suspicions.slice(Math.max(0, index - SHADOW_SYLLABLES), index + SHADOW_SYLLABLES + 1);
    const isShadowed = Math.max(...near) > suspicions[index];
    const suspicion = Math.min(suspicions[index], isShadowed ? suspicionOf(alone[index], given) : 1);
    const suggested = argMax(inContext[index].map((share, label) => (label === given ? -1 : share)));
    const predicted = likeliest(alone[index]);
    const { tier, item } = syllable.breakSource ?? syllable.source;
    return {
      tier,
      item,
      start: syllable.end,
      end: syllable.end,
      given: labels[index],
      suggested: scale.labels[suggested],
      suspicion: UNSURE.test(labels[index]) ? UNSURE_SCALE * suspicion : suspicion,
      predicted: { label: scale.labels[predicted], probability: alone[index][predicted] },
      explain: () => explainBreak({ jury, reading: evidence.pass.reading, index, given, suggested }),
    };
  };
  return labelledRuns(take).flatMap(({ from, to }) =>
    Array.from({ length: to - from }, (_, at) => verdictAt(from + at)),
  );
}

/** The median class. Classes are ordered, and it is right most often about every "this level or higher". */
export function likeliest(shares: readonly number[]): number {
  let below = 0;
  return Math.max(
    0,
    shares.findIndex((share) => (below += share) >= 0.5),
  );
}

/** The probability that the given class is a slip, by Bayes's rule. */
function suspicionOf(shares: readonly number[], given: number): number {
  const slipRate = (truth: number): number => {
    if (truth === given) return 0;
    if (given === 0) return SLIP_RATES.missing;
    if (truth === 0) return SLIP_RATES.surplus;
    return Math.abs(truth - given) === 1 ? SLIP_RATES.nextLevel : SLIP_RATES.farLevel;
  };
  const wrong = sum(shares.map((share, truth) => share * slipRate(truth)));
  return wrong / (wrong + shares[given]);
}
