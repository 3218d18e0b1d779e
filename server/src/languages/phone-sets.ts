import { TONE_LETTERS } from './mandarin/ipa';
import { memoise } from '../prosody/memo';
import { INITIALS, readPinyin, splitTone } from './mandarin/pinyin';

/** `symbols` stands for IPA and SAMPA alike, in any language. */
export type PhoneSet = 'pinyin' | 'mandarin-ipa' | 'arpabet' | 'symbols';

interface PhoneClass {
  /** The label without tone or stress. */
  readonly base: string;
  readonly isNucleus: boolean;
}

const ARPABET_VOWEL = /^(?:a[aehowxy]|ax[rh]|e[hlmnry]|i[hxy]|o[wy]|u[hwx])$/i;
const ARPABET_CONSONANT = /^(?:[bdfgklmnpqrstvwyz]|[cdhjstz]h|n[gx]|dx|hv)$/i;
/** IPA, SAMPA and Praat's trigraphs for the common vowels; then the marks of a syllabic consonant. */
const VOWEL_SYMBOL =
  /^(?:[aeiouyAEIOUYQVM@{}&1236789ɑɐɒæɛɜɞəɘɚɝɨɪɔøœɶɵɤʊʉɯʌʏ]|\\(?:sw|as|ae|ef|er|ic|ct|hs|vt|o\/|oe|yc))|[\u0329\u030d=]/;
const NON_SYLLABIC = /^.(?:\u032f|_\^)$/;
const STRESS_MARKS = /^[ˈˌ'"%]+(?=.)/;
/** Beside the true initials: glides, a lone velar nasal, and the dummy initials of AISHELL's lexicon. */
const PINYIN_CONSONANTS = new Set([...INITIALS, 'y', 'w', 'ng', 'aa', 'ee', 'oo', 'uu', 'vv']);
/** Spellings that ARPAbet, SAMPA and IPA do not share with pinyin. */
const PINYIN_ONLY =
  /^(?:q|c|[aeiouv]+ng?[1-5]?|i[aeou].*|u[aeio].*|ai|ao|ei|ou|i[xy]|ve|iii|[aeiouv]+[1-5])$/;

const isArpabet = (base: string): boolean => ARPABET_VOWEL.test(base) || ARPABET_CONSONANT.test(base);

export const PHONE_CLASSES: Record<PhoneSet, (label: string) => PhoneClass> = {
  pinyin: memoise((label) => {
    const { letters, tone } = splitTone(label);
    if (tone === 0 && PINYIN_CONSONANTS.has(letters)) return { base: letters, isNucleus: false };
    // English words in Mandarin speech come in ARPAbet.
    return { base: letters, isNucleus: tone > 0 || /^[aeiouv]/i.test(letters) };
  }),
  'mandarin-ipa': memoise((label) => {
    const base = label.trim().replace(TONE_LETTERS, '');
    return { base, isNucleus: TONE_LETTERS.test(label) || VOWEL_SYMBOL.test(base) };
  }),
  arpabet: memoise((label) => {
    const base = label.trim().replace(/\d?(?:_[BIES])?$/, '');
    return { base, isNucleus: ARPABET_VOWEL.test(base) };
  }),
  symbols: memoise((label) => {
    const base = label.trim().replace(STRESS_MARKS, '').replace(TONE_LETTERS, '');
    return { base, isNucleus: VOWEL_SYMBOL.test(base.normalize('NFD')) && !NON_SYLLABIC.test(base) };
  }),
};

/** Whether a label is a Mandarin initial, or a final with or without its tone. */
const isPinyinPhone = memoise((label) => {
  const trimmed = label.trim();
  return PINYIN_CONSONANTS.has(trimmed) || (readPinyin(trimmed) !== null && !/^[^aeiouvü]\w/.test(trimmed));
});

const cuesOf = memoise((label) => {
  const { base } = PHONE_CLASSES.arpabet(label);
  return {
    isArpabet: isArpabet(base),
    isArpabetVowel: ARPABET_VOWEL.test(base),
    isPinyinOnly: isPinyinPhone(label) && PINYIN_ONLY.test(label.trim()),
    hasToneLetters: TONE_LETTERS.test(label),
    // Thai, Vietnamese and others have tone letters too.
    isMandarinIpa: /˨˩˦|[ʂʐɻ]|z̩|ɕ/.test(label),
  };
});

/**
 * The phone set of a tier, from a sample of its speech labels.
 * @param isChinese Whether the grid is known to be Chinese, from its text or from the configuration.
 */
export function detectPhoneSet(labels: readonly string[], isChinese: boolean): PhoneSet {
  const cues = labels.map(cuesOf);
  if (cues.some((cue) => cue.hasToneLetters) || isChinese) {
    if (cues.some((cue) => cue.isMandarinIpa || (isChinese && cue.hasToneLetters))) return 'mandarin-ipa';
  }
  const pinyinShare = labels.filter(isPinyinPhone).length / labels.length;
  const arpabetShare = cues.filter((cue) => cue.isArpabet).length / labels.length;
  if (isChinese && pinyinShare >= 0.5) return 'pinyin';
  // "m ao1" could be ARPAbet too, but that has capitals where it marks stress.
  if (pinyinShare === 1 && labels.some((label) => /^[a-z]+[1-5]$/.test(label))) return 'pinyin';
  const isSpeltAsPinyin =
    pinyinShare >= 0.8 && pinyinShare > arpabetShare && cues.some((cue) => cue.isPinyinOnly);
  if (isSpeltAsPinyin && (labels.some((label) => /[1-5]$/.test(label)) || !hasForeignPairs(labels)))
    return 'pinyin';
  return arpabetShare >= 0.8 && cues.some((cue) => cue.isArpabetVowel) ? 'arpabet' : 'symbols';
}

/** A Mandarin initial is followed by its final, which after j, q and x is a high one. Only n and r also end syllables. */
function hasForeignPairs(labels: readonly string[]): boolean {
  const isForeign = (label: string, next = 'i'): boolean =>
    /^[jqx]$/.test(label)
      ? !/^[iuvüy]/.test(next)
      : INITIALS.includes(label) && !/^[nr]$/.test(label) && INITIALS.includes(next);
  return labels.filter((label, at) => isForeign(label, labels[at + 1])).length > 0.03 * labels.length;
}

export function isMandarinSet(set: PhoneSet): boolean {
  return set === 'pinyin' || set === 'mandarin-ipa';
}
