import {
  type CodeAction,
  CodeActionKind,
  CodeActionRequest,
  type Diagnostic,
  type Range,
} from 'vscode-languageserver';
import { attempt, UserError } from '../../base/errors';
import { editBetween } from '../../base/span';
import { Annotation } from '../../corpus/annotation';
import type { SourceText } from '../../corpus/source-text';
import type { Fix, RuleProblem } from '../../rules/rule';
import { fixCorpus } from '../../service/analysis';
import { fixAll, problemsAt, storedAnew } from '../../service/check';
import { hasUnsavedChanges } from '../../service/editing';
import { isWanted } from '../action-kinds';
import { isOnLines, toDiagnostic } from '../publisher';
import type { Session } from '../session';

export const FIX_ALL_KIND = `${CodeActionKind.SourceFixAll}.intona`;
/** A selection can hold thousands of problems. "Fix all" is for those. */
const MAX_PROBLEMS = 20;

interface StoreAsArgument {
  uri: string;
  rule: string;
  title: string;
}

/** Quick fixes for the rules' findings, and "fix all" for a file and for the corpus. */
export function registerFixes(session: Session): void {
  const { router, analysis } = session;

  session.onGrid(CodeActionRequest.type, (annotation, { range, context }) => {
    return [
      ...(isWanted(context, CodeActionKind.QuickFix)
        ? quickFixes(session, annotation, range, context.diagnostics)
        : []),
      ...(isWanted(context, FIX_ALL_KIND, false) ? fixAllAction(session, annotation) : []),
    ];
  });

  router.command('intona.server.fixFile', ({ uri, unsafe }: { uri: string; unsafe?: boolean }) => {
    const before = session.annotation(uri);
    return session.rewriter.replace(before, fixAll(before, analysis.inventory, unsafe === true), 'Fix all');
  });

  // An encoding belongs to the file, not to the editor's text, so these fixes work on disk.
  router.command('intona.server.storeAs', ({ uri, rule, title }: StoreAsArgument) => {
    const stored = session.corpus.onDisk(session.pathOf(uri));
    if (hasUnsavedChanges(session.corpus, stored.path))
      throw new UserError('Save the file first, then apply this fix.');
    const fix = problemsAt(stored, analysis.inventory, new Set([rule]), { start: 0, end: stored.text.length })
      .flatMap(({ problem }) => problem.fixes?.() ?? [])
      .find((candidate) => candidate.title === title);
    if (!fix || !('storeAs' in fix)) throw new UserError('This fix no longer applies.');
    session.rewriter.save(stored, storedAnew(stored, fix));
  });

  router.request('intona/fixAll', async ({ unsafe }, work) =>
    session.editReport(await fixCorpus(analysis, session.rewriter, unsafe, work)),
  );
}

function quickFixes(
  session: Session,
  annotation: Annotation,
  range: Range,
  shown: readonly Diagnostic[],
): CodeAction[] {
  const { results, inventory } = session.analysis;
  const uri = session.uriOf(annotation.path);
  const findings = results.of(annotation.path).filter((finding) => isOnLines(finding, range));
  const ruleIds = new Set([...findings.map(({ rule }) => rule), ...shown.map(({ code }) => String(code))]);
  if (ruleIds.size === 0) return [];

  const lines = {
    start: { line: range.start.line, character: 0 },
    end: { line: range.end.line, character: 2 ** 30 },
  };
  const problems = problemsAt(annotation, inventory, ruleIds, annotation.spanOf(lines)).slice(
    0,
    MAX_PROBLEMS,
  );
  const actions = fixActions(session, annotation, problems, findings);
  if (!problems.some(({ problem }) => problem.fixes?.()[0]?.isSafe)) return actions;
  const title = 'Apply all safe fixes in this file';
  const command = { title, command: 'intona.server.fixFile', arguments: [{ uri }] };
  return [...actions, { title, kind: CodeActionKind.QuickFix, command }];
}

/** An action for each fix that has an effect, tied to the finding that shows its problem. */
export function fixActions(
  session: Session,
  source: SourceText,
  problems: readonly RuleProblem[],
  findings = session.analysis.results.of(source.path),
): CodeAction[] {
  return problems.flatMap(({ rule, problem }) => {
    const { line, character } = source.positionAt(problem.span.start);
    const diagnostics = findings
      .filter((own) => own.rule === rule && own.line === line + 1 && own.column === character + 1)
      .map((finding) => toDiagnostic(finding, session.uriOf(source.path)));
    return (problem.fixes?.() ?? []).flatMap((fix, index) => {
      const effect = effectOf(session, source, rule, fix);
      const isPreferred = index === 0 && fix.isSafe;
      return effect
        ? { title: fix.title, kind: CodeActionKind.QuickFix, diagnostics, isPreferred, ...effect }
        : [];
    });
  });
}

/** Undefined for a fix that would break its tier. */
function effectOf(
  session: Session,
  source: SourceText,
  rule: string,
  fix: Fix,
): Partial<CodeAction> | undefined {
  const { title } = fix;
  const argument: StoreAsArgument = { uri: session.uriOf(source.path), rule, title };
  if ('storeAs' in fix)
    return { command: { title, command: 'intona.server.storeAs', arguments: [argument] } };
  const edits =
    'edits' in fix ? fix.edits : source instanceof Annotation && attempt(() => source.editsFor(fix.changes));
  return edits ? { edit: session.workspaceEdit(source, edits) } : undefined;
}

function fixAllAction(session: Session, annotation: Annotation): CodeAction[] {
  const { text } = fixAll(annotation, session.analysis.inventory, false);
  if (text === annotation.text) return [];
  const edit = session.workspaceEdit(annotation, [editBetween(annotation.text, text)]);
  return [{ title: 'Apply all safe fixes', kind: FIX_ALL_KIND, edit }];
}
