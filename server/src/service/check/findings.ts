import { groupBy } from '../../base/collections';
import type { Config } from '../../base/config';
import { messageOf } from '../../base/errors';
import type { Span } from '../../base/span';
import { countOf } from '../../base/units';
import type { SourceText } from '../../corpus/source-text';
import type { Finding } from '../../protocol/finding';
import { analysisFailed } from '../../rules/file-faults';
import type { Problem, Rule, RuleInfo } from '../../rules/rule';

/** Past these, a rule's findings in one file are counted, not listed. Faults that lose data get more room. */
const MAX_REPEATS = { error: 200, warning: 20, info: 20, hint: 20 };

type Checked = SourceText & { readonly config: Config };

export function isOn(rule: RuleInfo, config: Config): boolean {
  return config.rules?.[rule.id] !== 'off';
}

/** Runs rules on a grid. A rule that fails becomes a finding, and the others go on. */
export function runRules<Context extends Checked>(
  rules: readonly Rule<NoInfer<Context>>[],
  context: Context,
): Finding[] {
  const findings: Finding[] = [];
  for (const rule of rules) {
    if (!isOn(rule, context.config)) continue;
    try {
      const problems = [...rule.check(context)];
      if (problems.length > 0) collectFindings(rule, problems, context, findings);
    } catch (error) {
      const cause = `${rule.id} failed: ${messageOf(error)}`;
      findings.push(...fileFinding(context.path, analysisFailed, cause, context.config));
    }
  }
  return findings;
}

function collectFindings(
  rule: RuleInfo,
  found: Iterable<Problem>,
  context: Checked,
  findings: Finding[],
): void {
  // Each label has its own room, so that one which proves to be a convention hides no typo.
  const groups = groupBy(found, ({ severity = rule.severity, label = '' }) => `${severity} ${label}`);
  for (const problems of [...groups.values()].slice(0, MAX_REPEATS.error)) {
    const listed = problems.slice(0, MAX_REPEATS[problems[0].severity ?? rule.severity]);
    findings.push(...listed.map((problem) => toFinding(context, rule, problem, context.config)));
    const unlisted = problems.length - listed.length;
    if (unlisted > 0)
      findings[findings.length - 1].message += ` (and ${countOf(unlisted, 'other')} in this file)`;
  }
}

export function toFinding(source: SourceText, rule: RuleInfo, problem: Problem, config: Config): Finding {
  const configured = config.rules?.[rule.id];
  return {
    file: source.path,
    ...placeOf(source, problem.span),
    rule: rule.id,
    severity: configured && configured !== 'off' ? configured : (problem.severity ?? rule.severity),
    message: problem.message,
    tier: problem.tier?.name,
    label: problem.label,
    start: Number.isFinite(problem.start) ? problem.start : undefined,
    end: Number.isFinite(problem.end) ? problem.end : undefined,
    related: problem.related?.map(({ span, message }) => {
      const { line, character } = source.positionAt(span.start);
      return { line: line + 1, column: character + 1, message };
    }),
  };
}

export function placeOf(
  source: SourceText,
  span: Span,
): Pick<Finding, 'line' | 'column' | 'endLine' | 'endColumn'> {
  const { start, end } = source.rangeOf(span);
  return {
    line: start.line + 1,
    column: start.character + 1,
    endLine: end.line + 1,
    endColumn: end.character + 1,
  };
}

/** A finding about a file as a whole, or none if its rule is off. */
export function fileFinding(path: string, rule: RuleInfo, message: string, config: Config): Finding[] {
  const severity = config.rules?.[rule.id] ?? rule.severity;
  if (severity === 'off') return [];
  return [{ file: path, line: 1, column: 1, endLine: 1, endColumn: 1, rule: rule.id, severity, message }];
}

export function byPosition(a: Finding, b: Finding): number {
  return a.line - b.line || a.column - b.column;
}
