import {
  CodeActionKind,
  CodeActionRequest,
  CompletionItemKind,
  CompletionRequest,
  DocumentFormattingRequest,
  InlayHintRequest,
  type InlayHint,
} from 'vscode-languageserver';
import { firstWhere } from '../../base/numbers';
import type { Span } from '../../base/span';
import { shorten } from '../../base/text';
import type { SourceText } from '../../corpus/source-text';
import { contoursIn, formatNotation, semitonesOf, suggestionsAt } from '../../melody/notation/editing';
import { codeTier } from '../../melody/tiers';
import { codeFaults } from '../../melody/written-code';
import { melodyStale } from '../../rules/melody';
import type { Problem } from '../../rules/rule';
import { sourceProblems, textProblems } from '../../service/melody';
import { isWanted } from '../action-kinds';
import { fixActions } from '../features/fixes';
import type { Session } from '../session';

const COMPLETION_KINDS = {
  pattern: CompletionItemKind.Function,
  letter: CompletionItemKind.Constant,
  template: CompletionItemKind.Snippet,
};
/** VS Code draws no more. */
const MOST_HINTS = 1500;
const LONGEST_HINT = 120;
const MOST_FIXES = 20;

/** Completion, formatting, semitone hints and quick fixes: in `.melody` files, and the last two on melody tiers. */
export function registerNotationEditing(session: Session): void {
  session.onNotation(CompletionRequest.type, ({ source, notation }, { position }) => {
    return suggestionsAt(notation, source.offsetAt(position)).map((suggestion, rank) => ({
      label: suggestion.text,
      kind: COMPLETION_KINDS[suggestion.kind],
      detail: suggestion.detail,
      sortText: String(rank).padStart(4, '0'),
      textEdit: session.textEdits(source, [suggestion])[0],
    }));
  });

  session.onNotation(DocumentFormattingRequest.type, ({ source, notation }) => {
    return session.textEdits(source, formatNotation(notation));
  });

  session.onNotation(InlayHintRequest.type, ({ source, notation }, { range }) => {
    const lines = contoursIn(notation, source.spanOf(range)).slice(0, MOST_HINTS);
    return lines.flatMap(({ code, codeSpan }) => semitoneHint(source, code, codeSpan));
  });

  session.onGrid(InlayHintRequest.type, (annotation, { range }) => {
    const { grid, layout, config } = annotation;
    return layout.roles.flatMap((roles) => {
      const tier = codeTier(grid.tiers, roles, config);
      if (!tier) return [];
      const { start, end } = annotation.spanOf(range);
      const [from, to] = [start, end].map((offset) =>
        firstWhere(tier.labels.length, (item) => tier.labelSpan(item).end > offset),
      );
      const labels = tier.labels.slice(from, Math.min(to, from + MOST_HINTS));
      return labels.flatMap((label, index) => semitoneHint(annotation, label, tier.labelSpan(from + index)));
    });
  });

  registerMelodyFixes(session);
}

function semitoneHint(source: SourceText, code: string, span: Span): InlayHint[] {
  if (code.trim() === '' || codeFaults(code).length > 0) return [];
  const label = `${shorten(semitonesOf(code.slice(0, 2 * LONGEST_HINT)), LONGEST_HINT)} st`;
  return [{ position: source.positionAt(span.end), label, paddingLeft: true }];
}

function registerMelodyFixes(session: Session): void {
  const { corpus, analysis } = session;
  const hasStaleCode = (path: string): boolean =>
    analysis.results.of(path).some(({ rule }) => rule === melodyStale.id);
  const near = <Found extends Problem>(problems: readonly Found[], { start, end }: Span): Found[] =>
    problems.filter(({ span }) => span.start <= end && start <= span.end).slice(0, MOST_FIXES);

  session.onNotation(CodeActionRequest.type, async ({ source, notation }, { range, context }, work) => {
    if (!isWanted(context, CodeActionKind.QuickFix)) return [];
    const span = source.spanOf(range);
    const lines = hasStaleCode(source.path) ? contoursIn(notation, span).slice(0, MOST_FIXES) : [];
    const stale = await sourceProblems(corpus, source.path, lines, work);
    const problems = [...near(textProblems(notation), span), ...stale];
    return fixActions(
      session,
      source,
      problems.map((problem) => ({ rule: problem.rule, problem })),
    );
  });

  session.onGrid(CodeActionRequest.type, (annotation, { range, context }) => {
    if (!isWanted(context, CodeActionKind.QuickFix) || !hasStaleCode(annotation.path)) return [];
    const all = [...melodyStale.check(annotation.with({ takes: corpus.readyTakes(annotation) ?? [] }))];
    const problems = near(all, annotation.spanOf(range)).map((problem) => ({
      rule: melodyStale.id,
      problem,
    }));
    return fixActions(session, annotation, problems);
  });
}
