import { formatMs } from '../../base/units';
import { mention } from '../../textgrid/spelling';
import { atLabel } from '../item-problem';
import type { Problem } from '../rule';
import { wordRule } from './nesting';

/** Where more words than this have blanks among their phones, only some phones were meant to be labelled. */
const MOST_WORDS_WITH_BLANKS = { count: 2, share: 0.25 };

/** An unlabelled sliver between phones is an aligner's rounding, not a pause. */
const SHORTEST_BLANK_SEC = 0.025;

export const pauseInsideWord = wordRule({
  id: 'pause-inside-word',
  severity: 'warning',
  why: "The phone tier has a pause between two sounds of one word, which usually means that the aligner stretched the word over a silence. A pause at a word's edge is no fault.",
  *check({ outer: words, inner: phones, runs }, context) {
    const { isPause } = context.layout;
    const [pauses, blanks]: Problem[][] = [[], []];
    let wordCount = 0;
    for (let word = 0; word < words.labels.length; word++) {
      const text = words.labels[word];
      if (isPause(text)) continue;
      wordCount++;
      let { from, to } = runs()[word];
      while (from < to && isPause(phones.labels[from])) from++;
      while (to > from && isPause(phones.labels[to - 1])) to--;
      for (let phone = from + 1; phone < to - 1; phone++) {
        // Several words in one label may well have a pause between them.
        if (!isPause(phones.labels[phone]) || /\S\s+\S/.test(text)) continue;
        const lengthSec = phones.ends[phone] - phones.starts[phone];
        if (phones.labels[phone] === '' && lengthSec < SHORTEST_BLANK_SEC) continue;
        (phones.labels[phone] === '' ? blanks : pauses).push({
          ...atLabel(
            phones,
            phone,
            `A pause of ${formatMs(lengthSec)} lies inside the word ${mention(text)}`,
          ),
          related: [{ span: words.labelSpan(word), message: 'The word' }],
        });
      }
    }
    yield* pauses;
    const { count, share } = MOST_WORDS_WITH_BLANKS;
    if (blanks.length <= Math.max(count, share * wordCount)) yield* blanks;
  },
});
