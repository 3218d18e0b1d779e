import type { TimeRange } from '../base/units';
import { runsWithin } from './draft';
import { breakLevel } from './labels';
import type { Phrase, Speech } from './speech';

/** Shorter silences are stop closures and aligner noise more often than pauses. */
const LEAST_PAUSE_SEC = 0.1;

/** A shorter gap between two syllables is rounding or a stop's closure, not even a hesitation. */
const LEAST_GAP_SEC = 0.03;

type Parts = Pick<Speech, 'breakForm' | 'language' | 'syllables' | 'words'>;

/** Whether a pause, a noise or the end follows a syllable or a phone. */
export function endsRun(units: readonly TimeRange[], index: number): boolean {
  return index + 1 >= units.length || units[index + 1].start - units[index].end >= LEAST_GAP_SEC;
}

/** The lowest break level that ends a phrase: on points, ToBI's intermediate phrase. */
export function phraseBreakLevel(speech: Pick<Speech, 'breakForm' | 'language'>): number {
  return speech.language.phraseBreakLevel ?? (speech.breakForm?.kind === 'points' ? 3 : 2);
}

/** Phrases for a grid without a tier of them: between phrase breaks or, where none are marked, between pauses. */
export function derivePhrases(speech: Parts): Phrase[] {
  const { breakForm, syllables, words } = speech;
  const level = phraseBreakLevel(speech);
  const hasMarks = breakForm !== undefined && breakForm.kind !== 'tiers';
  const units: readonly TimeRange[] = syllables.length > 0 ? syllables : words;
  const endsPhrase = (index: number): boolean => {
    if (index === units.length - 1) return true;
    if (hasMarks && syllables.length > 0) return breakLevel(syllables[index].breakAfter ?? '') >= level;
    return units[index + 1].start - units[index].end >= LEAST_PAUSE_SEC;
  };
  const ranges: TimeRange[] = [];
  for (let [first, index] = [0, 0]; index < units.length; index++) {
    if (!endsPhrase(index)) continue;
    ranges.push({ start: units[first].start, end: units[index].end });
    first = index + 1;
  }

  const isWritten = speech.language.script !== undefined && syllables.some((syllable) => syllable.text);
  const named = isWritten || words.length === 0 ? syllables : words;
  return runsWithin(ranges, named).map(({ from, to }, index) => {
    const texts = named
      .slice(from, to)
      .map((unit) => unit.text || ('final' in unit ? unit.initial + unit.final : ''));
    return { start: ranges[index].start, end: ranges[index].end, text: texts.join(isWritten ? '' : ' ') };
  });
}
