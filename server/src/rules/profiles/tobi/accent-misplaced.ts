import { firstWhere } from '../../../base/numbers';
import { NEAR_EDGE_SEC } from '../../../base/tolerances';
import type { Tier } from '../../../textgrid/grid';
import { itemHolding } from '../../../textgrid/items';
import { mention } from '../../../textgrid/spelling';
import { atLabel } from '../../item-problem';
import { toneTime, tobiRule } from './transcription';

export const accentMisplaced = tobiRule({
  id: 'tobi-accent-misplaced',
  severity: 'warning',
  why: 'A pitch accent is marked inside its accented syllable; an F0 peak that falls elsewhere gets a `<` or `>` of its own. An accent in a pause is a warning. One in an unstressed ARPAbet vowel, of a word with a stressed one, is reported for information.',
  *check({ words, phones, junctures }, context) {
    if (!words) return;
    for (const accent of junctures.flatMap(({ tones }) => tones.filter(({ kind }) => kind === 'accent'))) {
      const time = toneTime(accent);
      const word = itemWellAround(words, time);
      if (word === undefined) continue;
      if (context.layout.isPause(words.labels[word])) {
        yield atLabel(accent.tier, accent.item, `The accent ${mention(accent.text)} lies in a pause`);
      } else if (phones && isInUnstressedVowel(phones, time, words.starts[word], words.ends[word])) {
        const message = `The accent ${mention(accent.text)} lies in an unstressed vowel of ${mention(words.labels[word])}`;
        yield { ...atLabel(accent.tier, accent.item, message), severity: 'info' };
      }
    }
  },
});

/** A point near an edge may have been meant for either side. */
function itemWellAround(tier: Tier, time: number): number | undefined {
  const item = itemHolding(tier, time);
  return time - tier.starts[item] > NEAR_EDGE_SEC && tier.ends[item] - time > NEAR_EDGE_SEC
    ? item
    : undefined;
}

function isInUnstressedVowel(phones: Tier, time: number, wordStart: number, wordEnd: number): boolean {
  const phone = itemWellAround(phones, time);
  if (phone === undefined || !/^[A-Z]{2}0$/.test(phones.labels[phone])) return false;
  const [from, to] = [wordStart, wordEnd].map((edge) =>
    firstWhere(phones.labels.length, (index) => phones.starts[index] >= edge - NEAR_EDGE_SEC),
  );
  return phones.labels.slice(from, to).some((label) => /^[A-Z]{2}1$/.test(label));
}
