import type { Grid, Tier } from '../../textgrid/grid';
import { mention } from '../../textgrid/spelling';
import { atLabel, atName, labelsWhere, relabel } from '../item-problem';
import { defineRule, type Problem, type TextContext } from '../rule';
import { trigraphsIn } from './trigraphs';

/** Zero-width spaces come with text pasted from web pages. */
const BLANK = /[\s\u200b]/;

export const strayWhitespace = defineRule({
  id: 'stray-whitespace',
  severity: 'warning',
  why: 'A space before or after a label or tier name cannot be seen in Praat, yet scripts and searches take it for another label. It is only a hint around running text, and on a tier of your own codes that pads most of them in the same way.',
  fix: 'Trims the label (unsafe), or the name (safe, unless another tier has the trimmed name).',
  *check(context) {
    for (const tier of context.grid.tiers) {
      if (isPadded(tier.name)) yield paddedName(context.grid, tier);
      // Line breaks have a rule of their own.
      const padded = labelsWhere(tier, (label) => isPadded(label) && !label.includes('\n')).map(
        ([item]) => item,
      );
      if (padded.length === 0) continue;
      const isHabit = isHarmlessHabit(context, tier, padded);
      for (const item of padded) yield paddedLabel(tier, item, isHabit);
    }
  },
});

function isPadded(text: string): boolean {
  if (text === '' || !(mayBeBlank(text.charCodeAt(0)) || mayBeBlank(text.charCodeAt(text.length - 1)))) {
    return false;
  }
  return trimmed(text) !== text;
}

function mayBeBlank(code: number): boolean {
  return code <= 0x20 || code === 0xa0 || (code >= 0x1680 && code <= 0x3000) || code === 0xfeff;
}

/** Keeps the space that completes a trigraph, as in `L\% `. */
function trimmed(text: string): string {
  const lastTrigraph = trigraphsIn(text).at(-1);
  const keptEnd = lastTrigraph ? lastTrigraph.at + lastTrigraph.text.length : 0;
  let [start, end] = [0, text.length];
  while (end > keptEnd && BLANK.test(text[end - 1])) end--;
  while (start < end && BLANK.test(text[start])) start++;
  return text.slice(start, end);
}

/** A script wrote these codes, and as none stands both ways, none is split in two. */
function isHarmlessHabit({ layout }: TextContext, tier: Tier, padded: readonly number[]): boolean {
  const labelled = tier.labels.filter((label) => label !== '');
  if (padded.length < 2 || padded.length * 2 < labelled.length || layout.tiers[tier.index].role) return false;
  const spellings = new Set(tier.labels);
  return padded.every((item) => !spellings.has(trimmed(tier.labels[item])));
}

function paddedName(grid: Grid, tier: Tier): Problem {
  const name = trimmed(tier.name);
  return {
    ...atName(tier, `The tier name ${mention(tier.name)} has stray whitespace`),
    fixes: () => [
      {
        title: 'Trim the name',
        isSafe: grid.tiers.every((other) => other === tier || trimmed(other.name) !== name),
        changes: [{ kind: 'renameTier', tier: tier.index, name }],
      },
    ],
  };
}

function paddedLabel(tier: Tier, item: number, isHabit: boolean): Problem {
  const label = trimmed(tier.labels[item]);
  const message =
    label === ''
      ? 'This label looks empty but holds whitespace'
      : `${mention(tier.labels[item])} has stray whitespace`;
  return {
    ...atLabel(tier, item, message),
    severity: isHabit || label.includes(' ') ? 'hint' : undefined,
    fixes: () => [relabel(tier, item, label, 'Trim the label')],
  };
}
