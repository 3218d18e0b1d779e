import { atLabel } from '../../item-problem';
import { legiblePhrases, tobiRule } from './transcription';

export const repeatedHiF0 = tobiRule({
  id: 'tobi-repeated-hif0',
  severity: 'warning',
  why: '`HiF0` marks the one highest accent peak of an intermediate phrase.',
  *check(transcription) {
    for (const phrase of legiblePhrases(transcription)) {
      const [first, ...others] = phrase.flatMap(({ tones }) => tones.filter(({ text }) => text === 'HiF0'));
      for (const { tier, item } of others) {
        yield {
          ...atLabel(tier, item, 'This intermediate phrase already has a HiF0'),
          related: [{ span: tier.labelSpan(first.item), message: 'The first HiF0' }],
        };
      }
    }
  },
});
