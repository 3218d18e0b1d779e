import { mention } from '../../../textgrid/spelling';
import { atLabel } from '../../item-problem';
import { wordRule } from '../../tiers/nesting';

/** `<unk>`, `[laughter]` and the like are meant to be `spn`. */
const SPECIAL_WORD = /^[<[{(]/;

export const unalignedWord = wordRule({
  id: 'mfa-unaligned-word',
  severity: 'info',
  why: 'MFA gives a word that its dictionary lacks the single phone `spn`, so the word has no phones to measure and its edges are less sure. Add it to the dictionary and align again.',
  *check({ outer: words, inner: phones, runs }, context) {
    if (!phones.labels.includes('spn')) return;
    for (const [word, text] of words.labels.entries()) {
      if (context.layout.isPause(text) || SPECIAL_WORD.test(text) || text === 'spn') continue;
      const { from, to } = runs()[word];
      if (to - from !== 1 || phones.labels[from] !== 'spn') continue;
      yield atLabel(words, word, `${mention(text)} was aligned as "spn": the aligner's dictionary lacks it`);
    }
  },
});
