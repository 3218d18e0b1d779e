import { lazy } from '../../base/collections';
import { readWritten } from '../../prosody/labels';
import { memoise } from '../../prosody/memo';
import type { SpokenLabels } from '../language';
import { TONE_LETTERS } from '../tone-marks';
import { MANDARIN_IPA, PINYIN_CONSONANTS } from './phone-sets';
import { INITIALS, readPinyin, splitTone } from './pinyin';

/** The share of a tier's syllables that must be Mandarin's, to show the language or to allow it. Jyutping has a third. */
const [SHOWING_SHARE, ALLOWING_SHARE] = [0.7, 0.5];
/** Spellings that IPA, SAMPA and most orthographies lack. */
const TYPICAL_FINAL = /^(?:[aeiouv]+ng?|i[aeou].*|u[aeio].*|ai|ao|ei|ou|i[xy]|ve|iii)$/;
const TYPICAL_SYLLABLE = /^(?:zh|x|q)|ng$|ao$/;
const UNLIKE_A_PLAIN_SYLLABLE = /[aeiouv].|^(?:zh|x|q)/;
/** Mandarin seldom has so many syllables in a row without a diphthong or a coda. */
const FEWEST_PLAIN = 6;
const MANDARIN_CONTOUR = /^(?:[˥˦˧˨˩]|˥˥|˧˥|˨˩˦|˥˩)$/;
/** Kana, and the function words of written Cantonese. */
const OTHER_LANGUAGE = /[ぁ-ヿ嘅咗唔喺哋啲冇佢嚟咁嘢嗰]/;
/** Characters show Chinese if this many of them are not usual in Japanese. */
const LEAST_CHINESE_SHARE = 0.05;

/** Level 1 of JIS X 0208. */
const usualKanji = lazy(() => {
  const codes = Array.from({ length: 32 * 94 }, (_, at) => [0xb0 + Math.floor(at / 94), 0xa1 + (at % 94)]);
  return new Set(new TextDecoder('euc-jp').decode(Uint8Array.from(codes.flat())));
});

const cuesOf = memoise((label) => {
  const { text, hanCount } = readWritten(label);
  const { letters, tone } = splitTone(text);
  const contour = TONE_LETTERS.exec(text)?.[0];
  return {
    letters,
    tone,
    contour,
    isHan: hanCount > 0,
    hasDigit: /\d$/.test(text),
    // English words in Mandarin speech come in capitals.
    bearsTone: hanCount === 0 && !PINYIN_CONSONANTS.has(text) && !/^[A-Z]+\d?$/.test(text),
    isLegal: contour ? MANDARIN_CONTOUR.test(contour) : readPinyin(text) !== null,
  };
});
type Cues = ReturnType<typeof cuesOf>;

export function evidenceOfMandarin(labels: SpokenLabels): string | undefined {
  const { syllables, phones } = labels;
  const spelt = spelledOut(labels);
  const isLegal = legalShare(spelt) >= SHOWING_SHARE;
  if (isLegal && !spelt[0].contour && spelt.some((cues) => cues.hasDigit && cues.isLegal))
    return isPlainlySpelt(spelt) && ![labels.words, syllables].some(isChinese)
      ? undefined
      : 'pinyin with tone digits';
  if (hasOtherScript(labels)) return undefined;
  const hasCharacters = [labels.words, syllables].some((own) => isChinese(own) && !mayBeKanji(own));
  if (spelt.length === 0) {
    if (hasCharacters && phones.some((label) => MANDARIN_IPA.test(label)))
      return 'characters and its phones in IPA';
    return hasCharacters && phones.length === 0 && allowsMandarin(labels) ? 'Chinese characters' : undefined;
  }
  if (!isLegal) return undefined;
  if (spelt[0].contour) {
    const isTypical = hasCharacters || phones.some((label) => MANDARIN_IPA.test(label));
    return isTypical ? 'its tones in IPA' : undefined;
  }
  if (hasCharacters) return 'characters and pinyin';
  // "m a t a" could be any language.
  const marks = new Set(spelt.map(({ tone }) => tone || []).flat());
  // Spanish and many African spellings have the acute and the grave, but no macron or caron.
  if (spelt.length >= 5 && marks.size > 0 && !marks.has(1) && !marks.has(3)) return undefined;
  const isTypical =
    spelt.some(({ letters }) => TYPICAL_FINAL.test(letters) || TYPICAL_SYLLABLE.test(letters)) &&
    (spelt.length >= 3 || marks.has(3));
  return (isTypical || marks.size >= 3) && legalShare(spelt) >= 0.85 && !hasForeignPairs(phones)
    ? 'pinyin'
    : undefined;
}

/** Plain vowels with two or three tones, as in "ba1 lo2", are good pinyin and many another language. */
function isPlainlySpelt(spelt: readonly Cues[]): boolean {
  return (
    spelt.length >= FEWEST_PLAIN &&
    spelt.every(({ letters }) => !UNLIKE_A_PLAIN_SYLLABLE.test(letters)) &&
    new Set(spelt.map(({ tone }) => tone || []).flat()).size <= 3
  );
}

export function allowsMandarin(labels: SpokenLabels): boolean {
  const spelt = spelledOut(labels);
  return (spelt.length === 0 || legalShare(spelt) >= ALLOWING_SHARE) && !hasOtherScript(labels);
}

function mayBeKanji(labels: readonly string[]): boolean {
  const characters = labels.join('').match(/(?!々)\p{Script=Han}/gu) ?? [];
  const others = characters.filter((character) => !usualKanji().has(character));
  return others.length < LEAST_CHINESE_SHARE * characters.length;
}

function hasOtherScript({ words, syllables }: SpokenLabels): boolean {
  return [...words, ...syllables].some((label) => OTHER_LANGUAGE.test(label));
}

/** The syllables or finals of the first tier that spells them. Characters alone may be Cantonese or Japanese. */
function spelledOut(spoken: SpokenLabels): Cues[] {
  const toneBearers = (labels: readonly string[]): Cues[] =>
    isChinese(labels) ? [] : labels.map(cuesOf).filter(({ bearsTone }) => bearsTone);
  const ofSyllables = toneBearers(spoken.syllables);
  if (ofSyllables.length > 0) return ofSyllables;
  const ofPhones = toneBearers(spoken.phones);
  const isIpa = spoken.phones.some((label) => TONE_LETTERS.test(label) || MANDARIN_IPA.test(label));
  if (isIpa) return ofPhones.filter(({ contour }) => contour);
  return ofPhones.length > 0 ? ofPhones : toneBearers(spoken.words);
}

function legalShare(cues: readonly Cues[]): number {
  return cues.filter(({ isLegal }) => isLegal).length / cues.length;
}

function isChinese(labels: readonly string[]): boolean {
  // Every grid of a corpus is asked, so counting ends as soon as the answer is certain.
  const wanted = 0.6 * labels.length;
  let count = 0;
  for (let at = 0; count < wanted && count + labels.length - at >= wanted; at++)
    if (cuesOf(labels[at]).isHan) count++;
  return count > 0 && count >= wanted;
}

/** A Mandarin initial is followed by its final, which after j, q and x is a high one. Only n and r also end syllables. */
function hasForeignPairs(labels: readonly string[]): boolean {
  const isForeign = (label: string, next = 'i'): boolean =>
    /^[jqx]$/.test(label)
      ? !/^[iuvüy]/.test(next.normalize('NFD'))
      : INITIALS.includes(label) && !/^[nr]$/.test(label) && INITIALS.includes(next);
  return labels.filter((label, at) => isForeign(label, labels[at + 1])).length > 0.03 * labels.length;
}
