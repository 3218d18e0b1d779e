import {
  type CodeAction,
  CodeActionKind,
  CodeActionRequest,
  type Diagnostic,
  type Range,
} from 'vscode-languageserver';
import { attempt, UserError } from '../../base/errors';
import { editBetween } from '../../base/span';
import type { Annotation } from '../../corpus/annotation';
import type { SourceText } from '../../corpus/source-text';
import type { Finding } from '../../protocol/finding';
import type { OverviewRequests } from '../../protocol/overview';
import type { Fix, RuleProblem } from '../../rules/rule';
import { fixCorpus } from '../../service/analysis';
import { editsOf, fixAll, problemsAt, storedAnew } from '../../service/check';
import { isWanted } from '../action-kinds';
import { isOnLines, toDiagnostic } from '../publisher';
import type { Session } from '../session';

const FIX_ALL_KIND = `${CodeActionKind.SourceFixAll}.intona`;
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
  session.capabilities.codeActionProvider = {
    codeActionKinds: [CodeActionKind.QuickFix, FIX_ALL_KIND, CodeActionKind.Refactor],
  };

  router.provide(CodeActionRequest.type, 'textgrid', ({ textDocument: { uri }, range, context }) => {
    const annotation = session.annotation(uri);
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
    const withoutCr = (text: string): string => text.replace(/\r\n?/g, '\n');
    if (withoutCr(stored.text) !== withoutCr(session.annotation(uri).text))
      throw new UserError('Save the file first, then apply this fix.');
    const fix = problemsAt(stored, analysis.inventory, new Set([rule]), { start: 0, end: stored.text.length })
      .flatMap(({ problem }) => problem.fixes?.() ?? [])
      .find((candidate) => candidate.title === title);
    if (!fix || !('storeAs' in fix)) throw new UserError('This fix no longer applies.');
    session.rewriter.save(stored, storedAnew(stored, fix));
  });

  router.request('intona/fixAll', async ({ unsafe }: OverviewRequests['intona/fixAll']['params'], token) =>
    session.editReport(await fixCorpus(analysis, session.rewriter, unsafe, session.workFor(token))),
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
  const actions = problems.flatMap((found) =>
    fixActions(session, annotation, found, findings, (fix) =>
      effectOf(session, annotation, fix, { uri, rule: found.rule, title: fix.title }),
    ),
  );
  if (!problems.some(({ problem }) => problem.fixes?.()[0]?.isSafe)) return actions;
  const title = 'Apply all safe fixes in this file';
  return [
    ...actions,
    {
      title,
      kind: CodeActionKind.QuickFix,
      command: { title, command: 'intona.server.fixFile', arguments: [{ uri }] },
    },
  ];
}

/** An action for each of a problem's fixes that has an effect, tied to the finding that shows the problem. */
export function fixActions(
  session: Session,
  source: SourceText,
  { rule, problem }: RuleProblem,
  findings: readonly Finding[],
  effectOfFix: (fix: Fix) => Pick<CodeAction, 'edit' | 'command'> | undefined,
): CodeAction[] {
  const { line, character } = source.positionAt(problem.span.start);
  const diagnostics = findings
    .filter((own) => own.rule === rule && own.line === line + 1 && own.column === character + 1)
    .map((finding) => toDiagnostic(finding, session.uriOf(source.path)));
  return (problem.fixes?.() ?? []).flatMap((fix, index) => {
    const effect = effectOfFix(fix);
    const isPreferred = index === 0 && fix.isSafe;
    return effect
      ? { title: fix.title, kind: CodeActionKind.QuickFix, diagnostics, isPreferred, ...effect }
      : [];
  });
}

/** Undefined for a fix that would break its tier. */
function effectOf(
  session: Session,
  annotation: Annotation,
  fix: Fix,
  argument: StoreAsArgument,
): Pick<CodeAction, 'edit' | 'command'> | undefined {
  if ('storeAs' in fix)
    return { command: { title: fix.title, command: 'intona.server.storeAs', arguments: [argument] } };
  return attempt(() => ({ edit: session.workspaceEdit(annotation, editsOf(annotation, [fix])) }));
}

function fixAllAction(session: Session, annotation: Annotation): CodeAction[] {
  const { text } = fixAll(annotation, session.analysis.inventory, false);
  if (text === annotation.text) return [];
  const edit = session.workspaceEdit(annotation, [editBetween(annotation.text, text)]);
  return [{ title: 'Apply all safe fixes', kind: FIX_ALL_KIND, edit }];
}
