import type { PhoneSet } from '../languages/language';
import type { DraftPhone } from './draft';
import type { Run } from './speech';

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
    if (!phone.isNucleus) return;
    if (nucleus >= 0)
      close(nucleus + 1 + set.codaLength(phones.slice(nucleus + 1, index).map(({ base }) => base)));
    nucleus = index;
  });
  close(phones.length);
  return runs;
}
