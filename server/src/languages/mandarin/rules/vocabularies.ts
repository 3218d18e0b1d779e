import { lazy } from '../../../base/collections';
import { memoise } from '../../../prosody/memo';
import { FINALS, INITIALS } from '../pinyin';
import type { Tier } from '../../../textgrid/grid';
import type { Vocabulary } from '../../../rules/profiles/label-set';
import { isSyllable, SYLLABLES } from '../syllables';

const TONES = ['1', '2', '3', '4', '5'];
/** The neutral tone is 5 or, in some corpora, 0. */
const TONE_DIGITS = ['0', ...TONES];
/** Glides, the codas that MFA splits off, and the placeholders that Kaldi recipes write for a missing initial. */
const OTHER_CONSONANTS = ['y', 'w', 'ng', 'rr', 'aa', 'ee', 'ii', 'oo', 'uu', 'vv'];
/** Pinyin's short spellings, AISHELL's apical vowels, what MFA leaves of a final without its coda, and nasals. */
const OTHER_NUCLEI = ['iu', 'ui', 'un', 'ue', 'iy', 'ix', 'iz', 'va', 'iai', 'm', 'n', 'ng'];
/** A tier follows a vocabulary if at least this share of its sounds do. */
const LEAST_LEGAL_SHARE = 0.6;

const withTones = (stems: Iterable<string>, tones: readonly string[]): string[] =>
  [...stems].flatMap((stem) => tones.map((tone) => stem + tone));

const tonedPhones = lazy(() => {
  const finals = [...FINALS, ...OTHER_NUCLEI].flatMap((final) => [final, `${final}r`]);
  return new Set([...INITIALS, ...OTHER_CONSONANTS, ...withTones(finals, TONE_DIGITS)]);
});
const isTonedSyllable = memoise((label) => {
  const toneless = /^([a-zü:]+)[0-5]$/i.exec(label)?.[1];
  return toneless !== undefined && isSyllable(toneless.toLowerCase());
});

/** Mandarin corpora spell English words in capitals or in ARPAbet. */
const ENGLISH = /^[A-Z]+[0-9]?$/;

/** Initials and toned finals, if a tier has those. `isSound` is false for pauses and noises. */
export function pinyinPhonesOf(tier: Tier, isSound: (label: string) => boolean): Vocabulary | undefined {
  const legal = tonedPhones();
  return ifFollowed(tier, isSound, (label) => legal.has(label), {
    name: 'pinyin phones',
    labels: () => new Map([...INITIALS, ...withTones(FINALS, TONES)].map((label) => [label, undefined])),
  });
}

/** Whole syllables with tone digits, if a tier has those. */
export function pinyinSyllablesOf(tier: Tier, isSound: (label: string) => boolean): Vocabulary | undefined {
  return ifFollowed(tier, isSound, isTonedSyllable, {
    name: 'pinyin syllables',
    labels: () => new Map(withTones(SYLLABLES, TONES).map((label) => [label, undefined])),
  });
}

function ifFollowed(
  tier: Tier,
  isSound: (label: string) => boolean,
  isListed: (label: string) => boolean,
  { name, labels }: Omit<Vocabulary, 'isLegal'>,
): Vocabulary | undefined {
  const isExempt = (label: string): boolean => !isSound(label) || ENGLISH.test(label);
  let [listed, others, hasTone] = [0, 0, false];
  for (const label of tier.labels) {
    if (isListed(label)) {
      listed++;
      // DiffSinger's toneless set has an `i0`.
      hasTone ||= /[1-5]$/.test(label);
    } else if (!isExempt(label) && ++others > (1 - LEAST_LEGAL_SHARE) * tier.labels.length) return undefined;
  }
  if (!hasTone || listed < LEAST_LEGAL_SHARE * (listed + others)) return undefined;
  return { name, labels, isLegal: (label) => isListed(label) || isExempt(label) };
}
