import { countOf } from '../../base/units';
import { breakLevel } from '../../prosody/labels';
import type { Take } from '../../prosody/take';
import type { Classifier, Site } from '../classifier';
import { type HeldOut, SOLE_SUBJECT } from '../judge';
import { detection } from '../metrics';
import { combineSteps, stepFeatures } from './combiner';
import { explainBreak } from './explain';
import { classesOf, givenLabels, hasBreaks, labelledRuns } from './levels';
import { type BreakModel, type Evidence, evidenceOf, modelSchema } from './model';
import { fitModels, MIN_JUNCTURES } from './train';

/** ToBI's `3-`, `2p` and `X` say that the labeller was unsure. */
const UNSURE = /\d[-p?]|^[X?]/i;

export const classifier: Classifier<BreakModel, Evidence> = {
  schema: modelSchema,
  threshold: 0.5,
  ablations: { 'Text and timing': ['sound', 'cdpm'], '+ pitch reset and loudness': ['cdpm'], '+ CDPM': [] },
  subjectsOf: (take) => (hasBreaks(take) ? SOLE_SUBJECT : []),
  fit: fitModels,
  labelsOf: ({ encoder }) => encoder.scale.labels,
  sitesOf,

  classify(model, take) {
    const { syllables } = take.speech;
    const posteriors = combineSteps(model.combiners, stepFeatures(evidenceOf(model, take)), syllables.length);
    return syllables.map(({ start, end }, index) => ({ start, end, posterior: posteriors[index] }));
  },

  /** The median class. Classes are ordered, and it is right most often about every "this level or higher". */
  decide(posterior) {
    let below = 0;
    return Math.max(
      0,
      posterior.findIndex((share) => (below += share) >= 0.5),
    );
  },

  usualSlipRate(truth, given) {
    if (given === 0 || truth === 0) return given > 2 ? 0.005 : 0.02;
    return Math.abs(truth - given) === 1 ? 0.002 : 0.005;
  },

  summarise(heldOut, [{ encoder, acoustic }]) {
    const outcomes = innerLevels(heldOut);
    const phraseLevel = breakLevel(heldOut.labels[encoder.scale.phraseClass]);
    const [breaks, phrases] = [1, phraseLevel].map((level) => detection(outcomes, level).f1 ?? 0);
    const sources = acoustic ? 'sound, timing and text' : 'timing and text';
    return `F1 ${breaks} for breaks and ${phrases} for phrase ends on ${countOf(outcomes.length, 'juncture')}, from ${sources}`;
  },
};

/** The given and predicted level of each juncture but a take's last, which is known without any model. */
export function innerLevels({ labels, outcomes }: HeldOut): { given: number; predicted: number }[] {
  return outcomes
    .filter(({ take, end }) => end !== take.speech.syllables.at(-1)?.end)
    .map(({ given, predicted }) => ({
      given: breakLevel(labels[given]),
      predicted: breakLevel(labels[predicted]),
    }));
}

function sitesOf(model: BreakModel, take: Take, without: readonly string[] = [], known?: Evidence): Site[] {
  const runs = labelledRuns(take);
  if (runs.length === 0) return [];
  const evidence = known ?? evidenceOf(model, take);
  const { syllables } = take.speech;
  const { scale } = model.encoder;
  const isUnlike = (evidence.text.hasWords ? model.withWords : model.withoutWords) < MIN_JUNCTURES / 2;
  const [labels, classes] = [givenLabels(take), classesOf(scale, take)];
  const steps = stepFeatures(evidence, classes);
  const [posteriors, unaided] = [without, [...without, 'neighbours']].map((sources) =>
    combineSteps(model.combiners, steps, syllables.length, sources),
  );
  return runs.flatMap(({ from, to }) =>
    syllables.slice(from, to).map(({ end, source, breakSource: { tier, item } = source }, at): Site => {
      const [index, given] = [from + at, classes[from + at]];
      return {
        tier,
        item,
        start: end,
        end,
        given,
        posterior: posteriors[index],
        unaided: unaided[index],
        written: labels[index] === scale.labels[given] ? undefined : scale.labels.with(given, labels[index]),
        abstains: isUnlike || UNSURE.test(labels[index]),
        explain: (suggested) => explainBreak({ model, measures: evidence, index, given, suggested }),
      };
    }),
  );
}
