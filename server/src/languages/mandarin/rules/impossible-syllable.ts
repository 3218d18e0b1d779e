import { memoise } from '../../../prosody/memo';
import { INITIALS } from '../pinyin';
import { mention } from '../../../textgrid/spelling';
import { atLabel } from '../../../rules/item-problem';
import { vocabularyRule } from '../../../rules/profiles/vocabulary';
import { initialsBefore } from '../syllables';

const IS_INITIAL = new Set(INITIALS);
/** MFA's pinyin set writes these as phones of their own, after the tone. */
const CODAS = ['n', 'ng', 'r'];

/** Empty for a label that is no toned final, such as the pause `sp1`. */
const tonelessFinal = memoise((label) => /^(?!sp)([a-z]+)\d$/.exec(label)?.[1] ?? '');

export const impossibleSyllable = vocabularyRule('pinyin phones', {
  id: 'mandarin-impossible-syllable',
  severity: 'warning',
  why: 'Every initial is followed by a final that it can take: `j` `a1` and `b` `ong2` make no syllable. One of the two labels is wrong, or a phone is missing.',
  *check({ tier, vocabulary }) {
    const { labels } = tier;
    for (let item = 0; item < labels.length; item++) {
      const [initial, next] = [labels[item], labels[item + 1] ?? ''];
      if (!IS_INITIAL.has(initial) || !vocabulary.isLegal(next)) continue;
      const final = tonelessFinal(next);
      if (final === '') {
        const isCoda = CODAS.includes(initial) && tonelessFinal(labels[item - 1] ?? '') !== '';
        if (!isCoda) yield atLabel(tier, item, `No final follows the initial ${mention(initial)}`);
      } else if (!combine(initial, final, labels[item + 2])) {
        const message = `${mention(initial)} and ${mention(next)} make no Mandarin syllable`;
        yield { ...atLabel(tier, item, message), end: tier.ends[item + 1] };
      }
    }
  },
});

function combine(initial: string, final: string, following = ''): boolean {
  // After an initial, `er` is `e` with the r of erhua: 这儿 is `zh` `er4`.
  if (initialsBefore(final === 'er' ? 'e' : final).has(initial)) return true;
  return CODAS.includes(following) && initialsBefore(final + following).has(initial);
}
