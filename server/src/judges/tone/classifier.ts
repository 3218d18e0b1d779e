import { lazy } from '../../base/collections';
import { argMax } from '../../base/numbers';
import { countOf } from '../../base/units';
import { lexiconOf } from '../../languages/lexicons';
import type { Take } from '../../prosody/take';
import { tonesOf } from '../cdm/contexts';
import { canModel } from '../cdm/sound';
import type { Classifier, Site } from '../classifier';
import { combine } from '../combiner';
import { type Features, withoutSources } from '../features';
import { SOLE_SUBJECT } from '../judge';
import { accuracy } from '../metrics';
import { evidenceFor } from './evidence';
import { explainTone } from './explain';
import { hasClearPitch } from './final-pitch';
import { fitToneModels, type Measured, type ToneModel, toneModelSchema } from './model';
import { observe } from './observation';

export const toneClassifier: Classifier<ToneModel, Measured> = {
  schema: toneModelSchema,
  threshold: 0.9,
  subjectsOf: ({ speech }) => (speech.syllables.some(({ tone }) => tone) ? SOLE_SUBJECT : []),
  fit: fitToneModels,
  labelsOf: ({ tones }) => tones,
  sitesOf,

  classify: (model, take) =>
    posteriorsOf(model, take, evidenceFor(model, observe(take, model.lag))).map((posterior, index) => {
      const { start, end } = take.speech.syllables[index];
      return { start, end, posterior };
    }),

  summarise({ outcomes }, [{ acoustic, language, convention }]) {
    const source = acoustic.length > 0 ? 'sound and text' : 'text alone';
    const summary = `${accuracy(outcomes)}% of ${countOf(outcomes.length, 'syllable')} predicted from ${source}`;
    if (!lexiconOf(language).conventionOf) return summary;
    const written = outcomes[0].take.config.toneConvention ?? convention;
    return `${summary}; ${written ? `${written} tones` : 'too little sandhi to tell citation from surface tones'}`;
  },
};

function posteriorsOf({ combiner, tones }: ToneModel, { speech }: Take, evidence: Features): number[][] {
  return combine(combiner, evidence, speech.syllables.length, tones.length);
}

function sitesOf(
  model: ToneModel,
  take: Take,
  without: readonly string[] = [],
  measured: Measured = observe(take, model.lag),
): Site[] {
  const { speech, grid, config } = take;
  const { text, take: heard } = measured;
  const evidence = measured.evidence ?? evidenceFor(model, measured);
  // Only a comparison of sources comes back for it, and on a large corpus it takes much memory.
  if (without.length > 0) measured.evidence = evidence;
  const tones = tonesOf(take, model.tones);
  const posteriors = posteriorsOf(model, take, withoutSources(evidence, without));
  const byText = lazy(() => posteriorsOf(model, take, withoutSources(evidence, ['sound'])));
  return speech.syllables.flatMap(({ tone }, index): Site[] => {
    if (!tone || tones[index] === 0) return [];
    const { tier, item } = tone.source;
    const [given, posterior] = [tones[index] - 1, posteriors[index]];
    const isHeard = evidence.sound !== undefined && canModel(heard) && hasClearPitch(heard, index);
    const isAgainstText = text.rulesOut?.(index) ?? argMax(byText()[index]) !== given;
    const gainBySound = (own: number): number => posterior[own] / byText()[index][own];
    return [
      {
        tier,
        item,
        start: grid.tiers[tier].starts[item],
        end: grid.tiers[tier].ends[item],
        given,
        posterior,
        alsoRight: text
          .alsoRight?.(index, config.toneConvention ?? model.convention)
          .map((other) => other - 1),
        abstains: text.isUndecidable?.(index, argMax(posterior) + 1) || !(isHeard || isAgainstText),
        explain: (suggested) =>
          explainTone({
            ...measured,
            model,
            index,
            given,
            suggested,
            soundsSo: evidence.sound !== undefined && gainBySound(suggested) > gainBySound(given),
          }),
      },
    ];
  });
}
