import { isAscii } from '../../base/text';
import { mention } from '../../textgrid/spelling';
import { atLabel, relabel } from '../item-problem';
import { defineRule } from '../rule';
import { trigraphsIn, withUnicodeLetters } from './trigraphs';

export const mixedTrigraphs = defineRule({
  id: 'mixed-trigraphs',
  severity: 'hint',
  why: 'Praat draws the trigraph `\\ct` and the letter ɔ alike but stores them as different text, so on a tier that has both kinds a search finds only one.',
  fix: 'Converts the trigraphs to Unicode. Unsafe, since X-SAMPA and other codes use the backslash too.',
  *check({ grid }) {
    if (!grid.text.includes('\\')) return;
    for (const tier of grid.tiers) {
      if (tier.labels.every(isAscii)) continue;
      for (const [item, label] of tier.labels.entries()) {
        // A backslash that begins no trigraph means a file path or X-SAMPA.
        const trigraphCount = trigraphsIn(label).length;
        if (trigraphCount === 0 || trigraphCount < label.split('\\').length - 1) continue;
        const converted = withUnicodeLetters(label);
        if (converted === label) continue;
        const message = `${mention(label)} is ${mention(converted)} in trigraphs, on a tier that also uses Unicode`;
        yield {
          ...atLabel(tier, item, message),
          fixes: () => [relabel(tier, item, converted, `Convert to ${mention(converted)}`)],
        };
      }
    }
  },
});
