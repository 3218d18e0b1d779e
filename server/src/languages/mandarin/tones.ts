import { readWritten } from '../../prosody/labels';
import { memoise } from '../../prosody/memo';
import type { ToneSystem } from '../language';
import { DIGITS, TONE_LETTERS } from '../tone-marks';
import { toneOfLetters } from './ipa';
import { NEUTRAL_TONE, readPinyin, splitTone, TONE_MARKS } from './pinyin';

const LETTERS_V2 = ['˥˥', '˧˥', '˨˩˦', '˥˩', '˨'];
const LETTERS_V3 = ['˥', '˧˥', '˨˩˦', '˥˩', '˩'];
const ANY_TONE_MARK = new RegExp(Array.from(TONE_MARKS).join('|'));
/** Pinyin marks `a` or `e`, the `o` of `ou`, and otherwise the last vowel. */
const MARKED_VOWEL = /[ae]|o(?=u)|(?:u\u0308|[iouv])(?![aeiou]|\u0308)/;

const toneOf = memoise((label) => {
  const { text, hanCount } = readWritten(label);
  // The digit of an English vowel in Mandarin speech is its stress.
  if (hanCount > 0 || /^[A-Z]/.test(text)) return '';
  return String(toneOfLetters(text) || splitTone(text).tone || '');
});

export const MANDARIN_TONES: ToneSystem = {
  names: ['1', '2', '3', '4', '5'],
  // Ending high; ending low; starting high; starting low; weak or absent.
  classes: [
    [1, 2],
    [3, 4],
    [1, 4],
    [2, 3],
    [0, NEUTRAL_TONE],
  ],
  neutral: String(NEUTRAL_TONE),
  isCertain: true,
  notation: {
    read: (label) => toneOf(label) || undefined,
    unmarked: (example) =>
      TONE_LETTERS.test(example) || hasToneMark(example) ? String(NEUTRAL_TONE) : undefined,
    strip: (label) => splitTone(label.replace(TONE_LETTERS, '')).letters,
    split: DIGITS.split,
    // Break marks and punctuation stay.
    write(label, tone, tierLabels) {
      const { body, mark, tail } = readWritten(label);
      return respell(body, Number(tone), tierLabels) + mark + tail;
    },
  },
};

function respell(body: string, tone: number, tierLabels: readonly string[]): string {
  const tierHas = (pattern: RegExp): boolean =>
    pattern.test(body) || tierLabels.some((other) => pattern.test(other));
  if (tierHas(TONE_LETTERS)) {
    const letters = (tierHas(/˥˥/) ? LETTERS_V2 : LETTERS_V3)[tone - 1];
    return TONE_LETTERS.test(body) ? body.replace(TONE_LETTERS, letters) : body + letters;
  }
  if (!/\d$/.test(body) && [body, ...tierLabels].some(hasToneMark)) {
    const bare = body.normalize('NFD').replace(ANY_TONE_MARK, '');
    return bare.replace(MARKED_VOWEL, (vowel) => vowel + TONE_MARKS.charAt(tone - 1)).normalize('NFC');
  }
  const isNeutralZero = tone === NEUTRAL_TONE && tierHas(/[aeiouvngr]0$/);
  return body.replace(/\d$/, '') + (isNeutralZero ? 0 : tone);
}

/** Whether a label is pinyin with its tone as a diacritic. */
function hasToneMark(label: string): boolean {
  return ANY_TONE_MARK.test(label.normalize('NFD')) && readPinyin(readWritten(label).text) !== null;
}
