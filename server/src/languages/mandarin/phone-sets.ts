import { memoise } from '../../prosody/memo';
import type { PhoneSet } from '../language';
import { arpabetManner, type Manner, mannerTable } from '../manner';
import { commonPhoneSetOf, SYMBOLS } from '../phone-sets';
import { TONE_LETTERS } from '../tone-marks';
import { spellIpa } from './ipa';
import { INITIALS, readPinyin, spell, splitTone } from './pinyin';

/** Beside the true initials: glides, a lone velar nasal, and the dummy initials of AISHELL's lexicon. */
export const PINYIN_CONSONANTS = new Set([...INITIALS, 'y', 'w', 'ng', 'aa', 'ee', 'oo', 'uu', 'vv']);
/** Thai, Vietnamese and others have tone letters too, but seldom these. */
export const MANDARIN_IPA = /˨˩˦|[ʂʐɻɕ]|z̩/;
const CODA = /^(?:n|ng|ŋ|r|ɻ)$/;

const MANNERS = mannerTable({
  'voiceless stop': 'b p d t g k',
  'voiceless affricate': 'z c zh ch j q',
  sibilant: 's sh x',
  'voiceless fricative': 'f',
  aspirate: 'h',
  nasal: 'm n ng',
  liquid: 'l r',
  glide: 'y w',
  // AISHELL's lexicon writes these before a syllable that has no initial.
  unknown: 'aa ee oo uu vv',
});

function pinyinManner(letters: string): Manner {
  const asFinal = /ng?$/.test(letters) ? 'nasal rhyme' : 'vowel';
  return MANNERS.get(letters) ?? (/^[aeiouv]/.test(letters) ? asFinal : arpabetManner(letters));
}

const spellPinyin = memoise((parts) => {
  const [initial, final] = parts.split(' ');
  return spell(initial, final);
});

const PINYIN: PhoneSet = {
  classOf: memoise((label) => {
    const { letters, tone } = splitTone(label);
    const manner = pinyinManner(letters);
    if (tone === 0 && PINYIN_CONSONANTS.has(letters)) return { base: letters, isNucleus: false, manner };
    // English words in Mandarin speech come in ARPAbet.
    return { base: letters, isNucleus: tone > 0 || /^[aeiouv]/i.test(letters), manner };
  }),
  codaLength,
  spell(onset, nucleus, coda) {
    const initial = onset.find((base) => INITIALS.includes(base) || base === 'y' || base === 'w') ?? '';
    return spellPinyin(`${initial} ${nucleus}${coda.join('')}`);
  },
};

const IPA: PhoneSet = {
  classOf: memoise((label) => {
    const phone = SYMBOLS.classOf(label);
    return { ...phone, isNucleus: phone.isNucleus || TONE_LETTERS.test(label) };
  }),
  codaLength,
  spell: spellIpa,
};

const isPinyin = memoise((label) => PINYIN_CONSONANTS.has(label.trim()) || readPinyin(label) !== null);

export function mandarinPhoneSetOf(labels: readonly string[]): PhoneSet {
  if (labels.some((label) => TONE_LETTERS.test(label) || MANDARIN_IPA.test(label))) return IPA;
  return labels.filter(isPinyin).length >= 0.5 * labels.length ? PINYIN : commonPhoneSetOf(labels);
}

/** The last consonant before a nucleus is its initial, unless it is the velar nasal. */
function codaLength(consonants: readonly string[]): number {
  const isCoda = (consonant: string, at: number): boolean =>
    CODA.test(consonant) && (at < consonants.length - 1 || /^(?:ng|ŋ)$/.test(consonant));
  const onset = consonants.findIndex((consonant, at) => !isCoda(consonant, at));
  return onset < 0 ? consonants.length : onset;
}
