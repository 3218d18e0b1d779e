import type { DraftPhone } from './draft';
import { isMandarinSet, PHONE_CLASSES, type PhoneSet } from '../languages/phone-sets';
import type { Run } from './speech';

const MANDARIN_CODA = /^(?:n|ng|ŋ|r|ɻ)$/;
const NEVER_AN_ONSET = /^(?:ng|ŋ)$/i;
const GLIDE = /^(?:[jwɥH]|[yYW])$/;
const LIQUID = /^[lLrRɹɾʁʀɫ]$/;
const OBSTRUENT = /^(?:[pbtdkgɡfvθʃ]|[ts]h)/i;
/** Shorter gaps between two phones are rounding noise. */
const LEAST_GAP_SEC = 0.005;

/**
 * Groups phones into syllables, one for each nucleus. No syllable crosses a pause, a noise or a word's edge.
 * @param wordStarts The indices of the phones that begin a word.
 */
export function syllabify(
  phones: readonly DraftPhone[],
  set: PhoneSet,
  wordStarts: ReadonlySet<number>,
): Run[] {
  const classOf = PHONE_CLASSES[set];
  const onsetStart = isMandarinSet(set) ? mandarinOnsetStart : maximalOnsetStart;
  const runs: Run[] = [];
  let [from, nucleus] = [0, -1];
  const close = (to: number): void => {
    if (nucleus >= 0) runs.push({ from, to });
    [from, nucleus] = [to, -1];
  };
  phones.forEach((phone, index) => {
    if (phone.kind !== 'speech') {
      close(index);
      from = index + 1;
      return;
    }
    const isAfterGap = index > 0 && phone.start - phones[index - 1].end > LEAST_GAP_SEC;
    // A word without a vowel, such as French "j'", leans on the next one.
    if (isAfterGap || (nucleus >= 0 && wordStarts.has(index))) close(index);
    if (!classOf(phone.label).isNucleus) return;
    if (nucleus >= 0) close(onsetStart(phones, nucleus + 1, index));
    nucleus = index;
  });
  close(phones.length);
  return runs;
}

/** Where the next syllable starts among the consonants `first` up to `nucleus`. */
function mandarinOnsetStart(phones: readonly DraftPhone[], first: number, nucleus: number): number {
  let start = first;
  const isCoda = (index: number): boolean =>
    MANDARIN_CODA.test(phones[index].base) &&
    (index < nucleus - 1 || NEVER_AN_ONSET.test(phones[index].base));
  while (start < nucleus && isCoda(start)) start++;
  return start;
}

/** The longest onset of the shape (s)(consonant)(liquid)(glide), which most European languages allow. */
function maximalOnsetStart(phones: readonly DraftPhone[], first: number, nucleus: number): number {
  const before = (index: number): string => (index > first ? phones[index - 1].base : '');
  let start = nucleus;
  if (GLIDE.test(before(start))) start--;
  const isCluster = LIQUID.test(before(start)) && OBSTRUENT.test(before(start - 1));
  if (isCluster && !/^[td]l$/i.test(before(start - 1) + before(start))) start--;
  if (before(start) !== '' && !NEVER_AN_ONSET.test(before(start))) start--;
  if (start - 1 > first && /^s$/i.test(before(start)) && /^[ptk]$/i.test(phones[start].base)) start--;
  return start;
}
