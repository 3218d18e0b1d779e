import type { PhraseVariant } from '../../charts/patterns';
import { contextsOf, prosodiesOf } from '../../judges/cdm/contexts';
import { hzOf } from '../../judges/cdm/sound';
import type { Unit } from '../../judges/cdm/units';
import { languageNamed } from '../../languages';
import { STATE_NAMES, stylisedPitch } from '../../models/cdm/inspect';
import type { Sources } from './context';
import type { PatternModel } from './tasks/pattern-model';
import { readTypedPhrase, type TypedSyllable } from './typed-phrase';

const NO_INITIAL = STATE_NAMES.map(() => ({ hz: NaN, voicing: 0 }));

/** A model's stylised F0 for each variant of a typed phrase, in the main speaker's voice (CDM paper, Figure 2). */
export function phraseVariants(trained: PatternModel, phrase: string, sources: Sources): PhraseVariant[] {
  const typed = readTypedPhrase(phrase, languageNamed(trained.language, trained.model.tones));
  const count = Math.max(...typed.map(({ choices }) => choices.length));
  return Array.from({ length: count }, (_, variant) => variantOf(trained, typed, variant, sources));
}

function variantOf(
  { model, voice, examples }: PatternModel,
  typed: readonly TypedSyllable[],
  variant: number,
  sources: Sources,
): PhraseVariant {
  const chosen = typed.map(({ choices }) => choices[variant] ?? choices[0]);
  // The times only say where the pauses are.
  let clock = 0;
  const syllables = typed.map(({ isBeforePause }) => {
    const start = clock;
    clock += isBeforePause ? 2 : 1;
    return { start, end: start + 1 };
  });
  // Typing does not show which letters are one phone.
  const known = (spelling: string): string =>
    model.phones.find((phone) => phone.replaceAll(' ', '') === spelling.replaceAll(' ', '')) ?? spelling;
  const units = chosen.flatMap(({ initial, final }, syllable): Unit[] => {
    const rhyme: Unit = { ...syllables[syllable], phone: known(final), part: 'final', syllable };
    return initial === '' ? [rhyme] : [{ ...rhyme, phone: known(initial), part: 'initial' }, rhyme];
  });
  const labelling = {
    tones: chosen.map(({ tone }) => tone),
    junctures: typed.map(({ juncture }) => juncture),
  };
  const prosodies = prosodiesOf({ syllables }, labelling);
  const contexts = contextsOf(units, prosodies);

  const varied = chosen.filter((_choice, syllable) => typed[syllable].choices.length > 1);
  return {
    name: (varied.length > 0 ? varied : chosen).map(({ text }) => text).join(varied.length > 0 ? ', ' : ' '),
    syllables: chosen.map(({ text, tone, initial }, syllable) => {
      const { position } = prosodies[syllable];
      const states = contexts
        .filter((_context, unit) => units[unit].syllable === syllable)
        .flatMap((context) => stylisedPitch(model, context))
        .map(({ pitch, voicing }) => ({ hz: hzOf(pitch, voice), voicing }));
      const own = examples.find((group) => group.tone === tone && group.position === position);
      return {
        text,
        position: `SP${position}`,
        states: initial === '' ? [...NO_INITIAL, ...states] : states,
        source: sources.addOnce(`Tone ${model.tones[tone - 1]} at SP${position}`, own?.examples ?? []),
      };
    }),
  };
}
