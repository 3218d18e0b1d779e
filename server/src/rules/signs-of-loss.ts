import type { Grid, SyntaxFault } from '../textgrid/grid';
import type { Fix, Problem, Rule } from './rule';

const SIGNS: SyntaxFault['kind'][] = ['missing-value', 'item-count', 'tier-count', 'tiers-flag'];

/**
 * A count that is too high or a value that is missing may be the only sign that a file was cut short. Mending the
 * rest would hide that, so none of such a file's fixes is safe.
 */
export function keepingSignsOfLoss(rule: Rule): Rule {
  if (rule.fix === undefined) return rule;
  return {
    ...rule,
    check: (context) =>
      mayHaveLostText(context.grid) ? Array.from(rule.check(context), withUnsafeFixes) : rule.check(context),
  };
}

function mayHaveLostText({ faults, form, tiers }: Grid): boolean {
  if (faults.some(({ kind, repair }) => SIGNS.includes(kind) && !repair?.isSafe)) return true;
  // This form has no counts of items. Its only sign is that they stop early.
  return (
    form === 'chronological' &&
    (tiers.every(({ labels }) => labels.length === 0) ||
      tiers.some(({ kind, ends, end }) => kind === 'interval' && !(ends[ends.length - 1] >= end)))
  );
}

function withUnsafeFixes(problem: Problem): Problem {
  const fixes = (): Fix[] => (problem.fixes?.() ?? []).map((fix) => ({ ...fix, isSafe: false }));
  return { ...problem, fixes };
}
