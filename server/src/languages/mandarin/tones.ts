import { readWritten } from '../../prosody/labels';
import { TONE_LETTERS } from './ipa';
import { NEUTRAL_TONE, readPinyin, TONE_MARKS } from './pinyin';

const LETTERS_V2 = ['˥˥', '˧˥', '˨˩˦', '˥˩', '˨'];
const LETTERS_V3 = ['˥', '˧˥', '˨˩˦', '˥˩', '˩'];
const ANY_TONE_MARK = new RegExp(Array.from(TONE_MARKS).join('|'));
/** Pinyin marks `a` or `e`, the `o` of `ou`, and otherwise the last vowel. */
const MARKED_VOWEL = /[ae]|o(?=u)|(?:u\u0308|[iouv])(?![aeiou]|\u0308)/;

/**
 * A label with another tone (1 to 5), in the label's own notation: a digit, a diacritic or tone letters.
 * Break marks and punctuation stay.
 * @param tierLabels The other labels of its tier, which show how the tier writes tones that this label does not.
 */
export function withTone(label: string, tone: number, tierLabels: readonly string[] = []): string {
  const { body, mark, tail } = readWritten(label);
  return respell(body, tone, tierLabels) + mark + tail;
}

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
export function hasToneMark(label: string): boolean {
  return ANY_TONE_MARK.test(label.normalize('NFD')) && readPinyin(readWritten(label).text) !== null;
}
