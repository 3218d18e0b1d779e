import { mention } from '../../textgrid/spelling';
import { atLabel } from '../item-problem';
import type { Problem } from '../rule';
import { wordRule } from './nesting';

/** Begins with a letter, unlike punctuation and markup such as `<unk>`, `{BR}` and `((`. */
const REAL_WORD = /^\p{L}/u;

export const wordWithoutPhones = wordRule({
  id: 'word-without-phones',
  severity: 'warning',
  why: 'The phone tier has only silence where this word stands, so the aligner skipped the word or it was not spoken. Where over a third of the words have no phones, only some were meant to be segmented, and nothing is reported.',
  *check({ outer: words, inner: phones, runs }, context) {
    const { isPause } = context.layout;
    const silent: Problem[] = [];
    let wordCount = 0;
    for (let word = 0; word < words.labels.length; word++) {
      const text = words.labels[word];
      if (isPause(text)) continue;
      wordCount++;
      const { from, to } = runs()[word];
      // A word too short to hold the middle of a phone may share one with its neighbour.
      let phone = from < to ? from : Math.max(0, from - 1);
      const end = from < to ? to : Math.min(phones.labels.length, from + 1);
      while (phone < end && (isPause(phones.labels[phone]) || !overlaps(phone, word))) phone++;
      if (phone < end || !REAL_WORD.test(text)) continue;
      silent.push(atLabel(words, word, `${mention(text)} has only silence on ${mention(phones.name)}`));
    }
    if (silent.length * 3 <= wordCount) yield* silent;

    function overlaps(phone: number, word: number): boolean {
      return phones.ends[phone] > words.starts[word] && phones.starts[phone] < words.ends[word];
    }
  },
});
