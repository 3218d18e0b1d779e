import { mention } from '../../../textgrid/spelling';
import { memoise } from '../../../prosody/memo';
import { atLabel, relabel } from '../../../rules/item-problem';
import { nesting } from '../../../rules/tiers/nesting';
import { vocabularyRule } from '../../../rules/profiles/vocabulary';

export const tonesDiffer = vocabularyRule('pinyin syllables', {
  id: 'mandarin-tones-differ',
  severity: 'warning',
  why: 'A pinyin syllable and its final on the phone tier carry different tones, as happens when only one of them is corrected. Sandhi passes (3 against 2, `yi` and `bu`, and the neutral tone), since one tier may have citation tones and the other surface tones.',
  fix: "Gives either label the other's tone. Unsafe.",
  *check({ tier: syllables, vocabulary }, context) {
    const roles = context.layout.roles.find((each) => each.syllables === syllables.index);
    const tiers = nesting(context.grid, syllables.index, roles?.phones);
    if (!tiers) return;
    const { inner: phones, runs } = tiers;
    for (const [item, syllable] of syllables.labels.entries()) {
      const tone = fullTone(syllable);
      if (!tone) continue;
      const { from, to } = runs()[item];
      const final = from + phones.labels.slice(from, to).findIndex(fullTone);
      const finalTone = final < from ? undefined : fullTone(phones.labels[final]);
      if (!finalTone || finalTone === tone || ['23', '32'].includes(tone + finalTone)) continue;
      if (!vocabulary.isLegal(syllable) || /^(?:yi|bu)\d$/.test(syllable)) continue;
      yield {
        ...atLabel(syllables, item, `${mention(syllable)} has tone ${finalTone} on ${mention(phones.name)}`),
        related: [{ span: phones.labelSpan(final), message: 'Its final' }],
        fixes: () => [
          relabel(phones, final, phones.labels[final].slice(0, -1) + tone),
          relabel(syllables, item, syllable.slice(0, -1) + finalTone),
        ],
      };
    }
  },
});

/** Tones 1 to 4. The digit of the pause `sp1` is none. */
const fullTone = memoise((label) => /^(?!sp\d)[a-zü:]+([1-4])$/.exec(label)?.[1] ?? '');
