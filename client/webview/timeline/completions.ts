import { tally } from '../../../server/src/base/collections';
import type { Tier } from './tier';

const MOST_COMPLETIONS = 7;
/** Longer labels are sentences, which nobody types twice. */
const LONGEST_COMPLETION = 40;

const labelsByTier = new WeakMap<Tier, string[]>();

/** Labels that start with what was typed, then labels that hold it; the tier's own commonest first. */
export function completions(tier: Tier, vocabulary: readonly string[], typed: string): string[] {
  const wanted = typed.toLowerCase();
  const holding = [...labelsOf(tier), ...vocabulary].filter(
    (label) =>
      label !== typed &&
      label.trim() &&
      label.length <= LONGEST_COMPLETION &&
      label.toLowerCase().includes(wanted),
  );
  const starting = holding.filter((label) => label.toLowerCase().startsWith(wanted));
  return [...new Set([...starting, ...holding])].slice(0, MOST_COMPLETIONS);
}

function labelsOf(tier: Tier): string[] {
  const labels =
    labelsByTier.get(tier) ??
    [...tally(tier.data.labels)].sort((a, b) => b[1] - a[1]).map(([label]) => label);
  labelsByTier.set(tier, labels);
  return labels;
}
