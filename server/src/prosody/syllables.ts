import type { Language, PhoneSet } from '../languages/language';
import { SYMBOLS } from '../languages/phone-sets';
import {
  type DraftPhone,
  type DraftSyllable,
  EMPTY_RUN,
  type Interval,
  newSyllable,
  runsWithin,
} from './draft';
import { isNoise, readWritten } from './labels';
import { memoise } from './memo';
import type { ItemRef, Run, Speech } from './speech';

export interface PhoneTier {
  readonly phones: readonly DraftPhone[];
  readonly set: PhoneSet;
}

/** Syllables for runs of phones. */
export function syllablesOfRuns(runs: readonly Run[], tier: PhoneTier): DraftSyllable[] {
  return runs.map((run) => {
    const nucleus = tier.phones[nucleusOf(run, tier)];
    const syllable = newSyllable(
      tier.phones[run.from].start,
      tier.phones[run.to - 1].end,
      refOf(nucleus),
      run,
    );
    spellFromPhones(syllable, tier);
    return syllable;
  });
}

/** Syllables for the intervals of a tier that has one for each. */
export function syllablesOfIntervals(
  intervals: readonly Interval[],
  tier: PhoneTier,
  { script, tones }: Language,
): DraftSyllable[] {
  const { phones } = tier;
  const runs = phones.length > 0 ? runsWithin(intervals, phones) : [];
  return intervals.map((interval, index) => {
    const syllable = newSyllable(interval.start, interval.end, refOf(interval), EMPTY_RUN);
    if (phones.length > 0) takePhones(syllable, runs[index], tier);
    const { text, punctuation, hanCount } = readWritten(interval.label);
    const romanised = script?.readRomanised(text);
    if (romanised) [syllable.initial, syllable.final] = [romanised.initial, romanised.final];
    else if (syllable.final === '' && hanCount === 0)
      [syllable.initial, syllable.final] = splitAtVowel(tones && !script ? tones.notation.strip(text) : text);
    if (!romanised) syllable.text = script ? text : interval.label.trim();
    if (script) syllable.punctuation = punctuation;
    return syllable;
  });
}

export const NO_PHONES: PhoneTier = { phones: [], set: SYMBOLS };

/** Where nothing smaller than words is known, they stand for syllables, as they do once they carry breaks. */
export function withWordsAsSyllables(speech: Speech): Speech {
  if (speech.syllables.length > 0) return speech;
  const words = speech.words
    .filter(({ text, start, end }) => !isNoise(text) && end > start)
    .map((word, index) => ({ ...word, syllables: { from: index, to: index + 1 } }));
  const intervals = words.map((word) => ({ ...word, label: word.text + word.punctuation }));
  const syllables = syllablesOfIntervals(intervals, NO_PHONES, speech.language);
  syllables.forEach((syllable, index) => {
    syllable.word = index;
    syllable.punctuation = words[index].punctuation;
    syllable.pauseAfterSec = Math.max(0, (words.at(index + 1)?.start ?? 0) - syllable.end);
  });
  return { ...speech, words, syllables };
}

function refOf({ tier, item }: ItemRef): ItemRef {
  return { tier, item };
}

function takePhones(syllable: DraftSyllable, run: Run, tier: PhoneTier): void {
  const { phones } = tier;
  let { from, to } = run;
  while (from < to && phones[from].kind === 'pause') from++;
  while (to > from && phones[to - 1].kind === 'pause') to--;
  syllable.phones = { from, to };
  if (from === to) return;
  if (from > run.from) syllable.start = phones[from].start;
  if (to < run.to) syllable.end = phones[to - 1].end;
  spellFromPhones(syllable, tier);
}

/** The first nucleus of a run or, where it has none, its last phone. */
function nucleusOf({ from, to }: Run, { phones }: PhoneTier): number {
  let index = from;
  while (index < to - 1 && !phones[index].isNucleus) index++;
  return index;
}

function spellFromPhones(syllable: DraftSyllable, tier: PhoneTier): void {
  const { phones, set } = tier;
  const at = nucleusOf(syllable.phones, tier);
  const basesOf = (from: number, to: number): string[] =>
    phones
      .slice(from, to)
      .filter((phone) => phone.kind === 'speech')
      .map((phone) => phone.base);
  const { from, to } = syllable.phones;
  const { initial, final } = set.spell(basesOf(from, at), phones[at].base, basesOf(at + 1, to));
  [syllable.initial, syllable.final] = [initial, final];
}

const splitAtVowel = memoise((text): [string, string] => {
  const symbols = Array.from(text);
  const vowel = Math.max(
    0,
    symbols.findIndex((symbol) => SYMBOLS.classOf(symbol).isNucleus),
  );
  return [symbols.slice(0, vowel).join(''), symbols.slice(vowel).join('')];
});
