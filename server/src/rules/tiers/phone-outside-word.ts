import { firstWhere } from '../../base/numbers';
import { isNoise, mayBeWord } from '../../prosody/labels';
import type { Tier } from '../../textgrid/grid';
import { mention } from '../../textgrid/spelling';
import { atLabel } from '../item-problem';
import { wordRule } from './nesting';

export const phoneOutsideWord = wordRule({
  id: 'phone-outside-word',
  severity: 'warning',
  why: 'A speech sound stands where the word tier has a pause or nothing, so a word is missing or an edge is wrong. Where most phones are outside words, only some words were meant to be labelled, and nothing is reported.',
  *check({ outer: words, inner: phones }, context) {
    const { isPause } = context.layout;
    const outside: number[] = [];
    let spoken = 0;
    for (let phone = 0; phone < phones.labels.length; phone++) {
      if (isPause(phones.labels[phone])) continue;
      spoken++;
      const word = itemAt(words, (phones.starts[phone] + phones.ends[phone]) / 2);
      if (word !== undefined && (!isPause(words.labels[word]) || mayBeWord(words.labels[word]))) continue;
      if (!isNoise(phones.labels[phone])) outside.push(phone);
    }
    if (outside.length * 2 > spoken) return;

    for (let from = 0, to = 1; from < outside.length; from = to++) {
      while (outside[to] === outside[to - 1] + 1) to++;
      const run = phones.labels.slice(outside[from], outside[to - 1] + 1);
      const subject = run.length === 1 ? 'phone' : 'phones';
      const message = `No word on ${mention(words.name)} holds the ${subject} ${mention(run.join(' '))}`;
      yield { ...atLabel(phones, outside[from], message), end: phones.ends[outside[to - 1]] };
    }
  },
});

function itemAt(tier: Tier, time: number): number | undefined {
  const item = firstWhere(tier.labels.length, (index) => tier.starts[index] > time) - 1;
  return item >= 0 && time <= tier.ends[item] ? item : undefined;
}
