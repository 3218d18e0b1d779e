import {
  type DraftPhone,
  type DraftSyllable,
  EMPTY_RUN,
  type Interval,
  newSyllable,
  runsWithin,
} from './draft';
import { isNoise, readWritten } from './labels';
import { spellIpa, TONE_LETTERS, toneOfLetters } from '../languages/mandarin/ipa';
import { memoise } from './memo';
import { PHONE_CLASSES, type PhoneSet } from '../languages/phone-sets';
import { INITIALS, NEUTRAL_TONE, readPinyin, spell, splitTone } from '../languages/mandarin/pinyin';
import type { ItemRef, Run, Speech } from './speech';
import { hasToneMark } from '../languages/mandarin/tones';

export interface PhoneTier {
  readonly phones: readonly DraftPhone[];
  readonly set: PhoneSet;
  readonly hasToneLetters: boolean;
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
  isMandarin: boolean,
): DraftSyllable[] {
  const { phones } = tier;
  const runs = phones.length > 0 ? runsWithin(intervals, phones) : [];
  return intervals.map((interval, index) => {
    const syllable = newSyllable(interval.start, interval.end, refOf(interval), EMPTY_RUN);
    if (phones.length > 0) takePhones(syllable, runs[index], tier);
    const { text, punctuation, hanCount } = readWritten(interval.label);
    const pinyin = isMandarin ? readPinyin(text) : null;
    if (pinyin) {
      syllable.initial = pinyin.initial;
      syllable.final = pinyin.final;
      if (pinyin.tone > 0) syllable.tone ??= { value: pinyin.tone, source: syllable.source };
    } else if (syllable.final === '' && hanCount === 0) {
      [syllable.initial, syllable.final] = splitAtVowel(text);
    }
    if (!pinyin) syllable.text = isMandarin ? text : interval.label.trim();
    if (isMandarin) syllable.punctuation = punctuation;
    return syllable;
  });
}

export const NO_PHONES: PhoneTier = { phones: [], set: 'symbols', hasToneLetters: false };

/** Where nothing smaller than words is known, they stand for syllables, as they do once they carry breaks. */
export function withWordsAsSyllables(speech: Speech): Speech {
  if (speech.syllables.length > 0) return speech;
  const words = speech.words
    .filter(({ text, start, end }) => !isNoise(text) && end > start)
    .map((word, index) => ({ ...word, syllables: { from: index, to: index + 1 } }));
  const intervals = words.map((word) => ({ ...word, label: word.text + word.punctuation }));
  const syllables = syllablesOfIntervals(intervals, NO_PHONES, speech.profiles.includes('mandarin'));
  syllables.forEach((syllable, index) => {
    syllable.word = index;
    syllable.punctuation = words[index].punctuation;
    syllable.pauseAfterSec = Math.max(0, (words.at(index + 1)?.start ?? 0) - syllable.end);
  });
  return { ...speech, words, syllables };
}

/** Where tones are letters or diacritics, a syllable without any is neutral; with digits, it is unlabelled. */
export function markUnwrittenNeutrals(
  syllables: readonly DraftSyllable[],
  labelOf: (ref: ItemRef) => string,
): void {
  const toned = syllables.find((syllable) => syllable.tone)?.tone;
  const example = toned && labelOf(toned.source);
  if (!toned || !example || /\d/.test(example)) return;
  const hasLetters = TONE_LETTERS.test(example);
  if (!hasLetters && !hasToneMark(example)) return;
  const isVersion2 = syllables.some(({ tone }) => tone && labelOf(tone.source).includes('˥˥'));
  syllables.forEach((syllable, index) => {
    const source =
      syllable.tone?.source ?? (syllable.source.tier === toned.source.tier ? syllable.source : undefined);
    if (source) syllable.tone ??= { value: NEUTRAL_TONE, source };
    if (hasLetters && !isVersion2 && syllable.tone?.value === 1 && syllables[index - 1]?.tone?.value === 3) {
      syllable.tone = { ...syllable.tone, mayBeNeutral: true };
    }
  });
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
function nucleusOf({ from, to }: Run, { phones, set }: PhoneTier): number {
  let index = from;
  while (
    index < to - 1 &&
    !(phones[index].kind === 'speech' && PHONE_CLASSES[set](phones[index].label).isNucleus)
  )
    index++;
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
  const [onset, nucleus, coda] = [
    basesOf(syllable.phones.from, at),
    phones[at],
    basesOf(at + 1, syllable.phones.to),
  ];
  let spelled = { initial: onset.join(' '), final: [nucleus.base, ...coda].join(' ') };
  let tone = 0;
  if (set === 'pinyin') {
    const initial = onset.find((base) => INITIALS.includes(base) || base === 'y' || base === 'w') ?? '';
    spelled = spellPinyin(`${initial} ${nucleus.base}${coda.join('')}`);
    tone = toneOfPinyin(nucleus.label);
  } else if (set === 'mandarin-ipa') {
    spelled = spellIpa(onset, nucleus.base, coda);
    tone = toneOfLetters(nucleus.label);
  }
  syllable.initial = spelled.initial;
  syllable.final = spelled.final;
  const isUnwrittenNeutral = tone === 0 && set === 'mandarin-ipa' && tier.hasToneLetters;
  if (tone > 0 || isUnwrittenNeutral) syllable.tone = { value: tone || NEUTRAL_TONE, source: refOf(nucleus) };
}

const spellPinyin = memoise((parts) => {
  const [initial, final] = parts.split(' ');
  return spell(initial, final);
});

/** The digit of an English vowel in Mandarin speech is its stress. */
const toneOfPinyin = memoise((label) => (/^\s*[A-Z]/.test(label) ? 0 : splitTone(label).tone));

const splitAtVowel = memoise((text): [string, string] => {
  const symbols = Array.from(text);
  const vowel = Math.max(
    0,
    symbols.findIndex((symbol) => PHONE_CLASSES.symbols(symbol).isNucleus),
  );
  return [symbols.slice(0, vowel).join(''), symbols.slice(vowel).join('')];
});
