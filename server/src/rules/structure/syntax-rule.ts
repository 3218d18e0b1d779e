import type { SyntaxFault } from '../../textgrid/grid';
import type { Problem, Rule, RuleInfo } from '../rule';

/** A rule that reports the reader's faults of one kind. A fault that costs nothing in Praat is only a warning. */
export function syntaxRule(
  kind: SyntaxFault['kind'],
  info: Omit<RuleInfo, 'severity'> & Partial<RuleInfo>,
): Rule {
  return {
    severity: 'error',
    ...info,
    check: ({ grid }) =>
      grid.faults.length === 0 ? [] : grid.faults.filter((fault) => fault.kind === kind).map(problemOf),
  };
}

/** A rule on how Praat stores a grid, which says nothing of other formats. */
export function forPraat(rule: Rule): Rule {
  return {
    ...rule,
    check: (context) => (context.grid.form === 'foreign' ? [] : rule.check(context)),
  };
}

export function problemOf({ span, message, isHarmless, repair }: SyntaxFault): Problem {
  return {
    span,
    message,
    severity: isHarmless ? 'warning' : undefined,
    fixes: () => (repair ? [repair] : []),
  };
}
