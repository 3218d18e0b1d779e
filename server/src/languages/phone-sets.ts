// The phone sets that belong to no one language.
import { memoise } from '../prosody/memo';
import type { PhoneSet } from './language';
import { arpabetManner, ipaManner } from './manner';
import { TONE_LETTERS } from './tone-marks';

const ARPABET_VOWEL = /^(?:a[aehowxy]|ax[rh]|e[hlmnry]|i[hxy]|o[wy]|u[hwx])$/i;
const ARPABET_CONSONANT = /^(?:[bdfgklmnpqrstvwyz]|[cdhjstz]h|n[gx]|dx|hv)$/i;
/**
 * The common vowels in IPA, SAMPA, Praat's trigraphs and the Greek letters that orthographies borrow; then the marks of
 * a syllabic consonant.
 */
const VOWEL_SYMBOL =
  /^(?:[aeiouyAEIOUYQVM@{}&1236789ɑɐɒæɛɜɞəǝɘɚɝɨɪɩɔøœɶɵɤʊʉɯʌʏɷɿʅαεηιουω]|\\(?:sw|as|ae|ef|er|ic|ct|hs|vt|o\/|oe|yc))|[\u0329\u030d=]/;
const NON_SYLLABIC = /^.(?:\u032f|_\^)$/;
const STRESS_MARKS = /^[ˈˌ'"%]+(?=.)/;
const NEVER_AN_ONSET = /^(?:ng|ŋ)$/i;
const GLIDE = /^(?:[jwɥH]|[yYW])$/;
const LIQUID = /^[lLrRɹɾʁʀɫ]$/;
const OBSTRUENT = /^(?:[pbtdkgɡfvθʃ]|[ts]h)/i;

/** IPA and SAMPA alike, and most orthographies. */
export const SYMBOLS: PhoneSet = {
  classOf: memoise((label) => {
    const base = label.trim().replace(STRESS_MARKS, '').replace(TONE_LETTERS, '');
    const isNucleus = VOWEL_SYMBOL.test(base.normalize('NFD')) && !NON_SYLLABIC.test(base);
    return { base, isNucleus, manner: ipaManner(base) };
  }),
  codaLength: beforeLongestOnset,
  spell: (onset, nucleus, coda) => ({ initial: onset.join(' '), final: [nucleus, ...coda].join(' ') }),
};

export const ARPABET: PhoneSet = {
  ...SYMBOLS,
  classOf: memoise((label) => {
    const base = label.trim().replace(/\d?(?:_[BIES])?$/, '');
    return { base, isNucleus: ARPABET_VOWEL.test(base), manner: arpabetManner(base) };
  }),
};

export function isArpabet(labels: readonly string[]): boolean {
  const phones = labels.map(ARPABET.classOf);
  const listed = phones.filter(({ base, isNucleus }) => isNucleus || ARPABET_CONSONANT.test(base));
  return listed.length >= 0.8 * phones.length && phones.some(({ isNucleus }) => isNucleus);
}

export function commonPhoneSetOf(labels: readonly string[]): PhoneSet {
  return isArpabet(labels) ? ARPABET : SYMBOLS;
}

/** The onset is the longest of the shape (s)(consonant)(liquid)(glide), which most European languages allow. */
function beforeLongestOnset(consonants: readonly string[]): number {
  const before = (index: number): string => consonants[index - 1] ?? '';
  let start = consonants.length;
  if (GLIDE.test(before(start))) start--;
  const isCluster = LIQUID.test(before(start)) && OBSTRUENT.test(before(start - 1));
  if (isCluster && !/^[td]l$/i.test(before(start - 1) + before(start))) start--;
  if (before(start) !== '' && !NEVER_AN_ONSET.test(before(start))) start--;
  if (start > 1 && /^s$/i.test(before(start)) && /^[ptk]$/i.test(consonants[start] ?? '')) start--;
  return start;
}
