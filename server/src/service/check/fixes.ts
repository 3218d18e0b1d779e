import { isDeepStrictEqual } from 'node:util';
import { UserError } from '../../base/errors';
import { applyEdits, type Span, type SpanEdit } from '../../base/span';
import { Annotation } from '../../corpus/annotation';
import type { Inventory } from '../../corpus/inventory';
import type { Finding } from '../../protocol/finding';
import { corpusRules, textRules } from '../../rules';
import type { Fix, Rule, RuleProblem } from '../../rules/rule';
import { readStoredText } from '../../textgrid/file';
import type { Grid } from '../../textgrid/grid';
import { isOn } from './findings';

/** Far above real use. It only stops two fixes that undo each other. */
const MAX_ROUNDS = 200;

type AnyRule = Rule<Annotation & { inventory: Inventory }>;
const fixableRules = ([...textRules, ...corpusRules] as AnyRule[]).filter((rule) => rule.fix !== undefined);

/** The files with a finding whose rule has a fix. */
export function fixablePaths(findings: readonly Finding[]): string[] {
  const ruleIds = new Set(fixableRules.map(({ id }) => id));
  return [...new Set(findings.filter(({ rule }) => ruleIds.has(rule)).map(({ file }) => file))];
}

/** The problems of the given rules that touch a span. */
export function problemsAt(
  annotation: Annotation,
  inventory: Inventory,
  ruleIds: ReadonlySet<string>,
  span: Span,
): RuleProblem[] {
  if (annotation.whyReadOnly) return [];
  return fixableRules
    .filter(({ id }) => ruleIds.has(id))
    .flatMap((rule) =>
      [...rule.check(annotation.with({ inventory }))]
        .filter((problem) => problem.span.start <= span.end && span.start <= problem.span.end)
        .map((problem) => ({ rule: rule.id, problem })),
    );
}

/** The text edits of several fixes together. */
export function editsOf(annotation: Annotation, fixes: readonly Fix[]): SpanEdit[] {
  const changes = fixes.flatMap((fix) => ('changes' in fix ? fix.changes : []));
  const edits = fixes.flatMap((fix) => ('edits' in fix ? fix.edits : []));
  return [...edits, ...annotation.editsFor(changes)];
}

/** Applies each problem's preferred fix, rule by rule, until none is left. Models' suggestions are never among them. */
export function fixAll(original: Annotation, inventory: Inventory, includeUnsafe: boolean): Annotation {
  if (original.whyReadOnly) return original;
  let annotation = original;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    let fixed: Annotation | undefined;
    for (const rule of fixableRules.filter((candidate) => isOn(candidate, original.config))) {
      const fixes = [...rule.check(annotation.with({ inventory }))]
        .filter(({ tier, label }) => !inventory.isConvention(tier?.name, label))
        .flatMap((problem) => problem.fixes?.()[0] ?? [])
        .filter((fix) => fix.isSafe || (includeUnsafe && !fix.isOffer));
      // Earlier rules go first again: once the syntax is mended, the rest may read differently.
      fixed = applyCompatible(annotation, fixes);
      if (fixed && !includeUnsafe && !hasSameLabels(annotation.grid, fixed.grid)) fixed = undefined;
      if (fixed) break;
    }
    if (!fixed) return annotation;
    annotation = fixed;
  }
  throw new UserError('its fixes do not settle');
}

/** In a broken text, mending one place can change how another reads. Exact copies of an item may go. */
function hasSameLabels(before: Grid, after: Grid): boolean {
  const labelsOf = ({ tiers }: Grid): Set<string>[] => tiers.map(({ labels }) => new Set(labels).add(''));
  return isDeepStrictEqual(labelsOf(before), labelsOf(after));
}

/** Applies as many of the fixes as go together. Undefined when that changes nothing. */
function applyCompatible(annotation: Annotation, fixes: readonly Fix[]): Annotation | undefined {
  if (fixes.length === 0) return undefined;
  const [first] = fixes;
  if ('storeAs' in first) {
    return annotation.file.whyUnwritable ? undefined : storedAnew(annotation, first);
  }
  try {
    const text = applyEdits(annotation.text, editsOf(annotation, fixes));
    return text === annotation.text ? undefined : annotation.withText(text);
  } catch {
    // Fixes clash with their neighbours, so every second one is tried. The others come up in a later round.
    if (fixes.length === 1) return undefined;
    const half = (parity: number): Fix[] => fixes.filter((_, index) => index % 2 === parity);
    return applyCompatible(annotation, half(0)) ?? applyCompatible(annotation, half(1));
  }
}

/** The grid after a fix that changes how it is stored. */
export function storedAnew(annotation: Annotation, fix: Extract<Fix, { storeAs: unknown }>): Annotation {
  const text = applyEdits(annotation.text, editsOf(annotation, [fix]));
  const { encoding, hasBom } = fix.storeAs;
  return new Annotation(
    annotation.path,
    { grid: readStoredText(text, encoding), encoding, hasBom },
    annotation.config,
  );
}
