import type { Tier } from '../../textgrid/grid';
import { mention } from '../../textgrid/spelling';
import { atLabel, labelsWhere, relabel } from '../item-problem';
import { defineRule, type Problem } from '../rule';

/** Combining accents, Hangul vowel and final jamo, and kana voicing marks: what composition joins to a letter. */
// eslint-disable-next-line no-misleading-character-class -- the marks are meant one by one
const COMBINING = /[\u0300-\u036f\u0653-\u0655\u1161-\u11c2\u3099\u309a]/;

export const mixedNormalisation = defineRule({
  id: 'mixed-normalisation',
  severity: 'warning',
  why: 'An é can be one character or an e with a combining accent. The two look the same, but Praat and most scripts compare them as different. The rarer form on a tier is reported.',
  fix: 'Rewrites the label in the form that the rest of the tier uses (unsafe).',
  *check(context) {
    for (const tier of context.grid.tiers) {
      if (labelsWhere(tier, (label) => COMBINING.test(label)).length === 0) continue;
      yield* checkTier(tier, context.layout.tiers[tier.index].role === 'phones');
    }
  },
});

function* checkTier(tier: Tier, isPhoneTier: boolean): Iterable<Problem> {
  const distinct = [...new Set(tier.labels)];
  let decomposed = distinct.filter((label) => label.normalize('NFC') !== label);
  let composed = distinct.filter((label) => label.normalize('NFD') !== label);
  if (isPhoneTier) {
    // A phone set may well compose ç and not ẽ: only two spellings of one phone are a fault.
    const spelt = new Set(distinct);
    decomposed = decomposed.filter((label) => spelt.has(label.normalize('NFC')));
    composed = composed.filter((label) => spelt.has(label.normalize('NFD')));
  }
  if (decomposed.length === 0 || composed.length === 0) return;

  const [form, rarer, fault] =
    decomposed.length <= composed.length
      ? ['NFC', new Set(decomposed), 'has combining marks where this tier mostly has composed letters']
      : ['NFD', new Set(composed), 'has composed letters where this tier mostly has combining marks'];
  for (const [item, label] of labelsWhere(tier, (label) => rarer.has(label))) {
    yield {
      ...atLabel(tier, item, `${mention(label)} ${fault}`),
      fixes: () => [relabel(tier, item, label.normalize(form), `Normalise to ${form}`)],
    };
  }
}
