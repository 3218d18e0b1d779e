import {
  type CodeAction,
  CodeActionKind,
  CodeActionRequest,
  type Range,
  type WorkspaceEdit,
} from 'vscode-languageserver';
import { groupBy } from '../../base/collections';
import { HABIT_ID, type ItemRef, type ReviewItem } from '../../protocol/review';
import { editsInText } from '../../service/companions';
import type { Flag } from '../../service/models';
import { decideFlags, idOfFlag, queuedFlags, ReviewHistory, type Undo, undoAll } from '../../service/review';
import { changeEach } from '../../service/rewriter';
import { isWanted } from '../action-kinds';
import { isOnLines, toDiagnostic } from '../publisher';
import type { Session } from '../session';

/** Working through the models' flags: the queue, and their quick fixes. */
export function registerReview(session: Session): void {
  const { router, analysis } = session;
  const history = new ReviewHistory();
  const decide = (path: string, ids: string[], accepts: boolean): Promise<Undo> =>
    decideFlags(analysis, session.rewriter, { path, ids, accepts });
  const decideOne = (accepts: boolean) => async (item: ItemRef) =>
    history.record(item, await decide(session.pathOf(item.uri), [item.id], accepts));

  router.request('intona/review/list', async ({ limit, habit }) => {
    const rows = await queuedFlags(analysis, habit);
    const items = rows.slice(0, limit).map(({ flag, habit }): ReviewItem => {
      const item = toItem(session, flag);
      return habit ? { ...item, id: HABIT_ID + habit.name, habit } : item;
    });
    return { items: history.ordered(items), total: rows.length };
  });
  router.request('intona/review/accept', decideOne(true));
  router.request('intona/review/keep', decideOne(false));
  router.command('intona.server.keep', decideOne(false));
  router.command(
    'intona.server.accepted',
    (finding: Flag['finding']) => void analysis.decisions.noteAccepted([finding]),
  );
  router.request('intona/review/skip', (item) => history.skip(item));
  router.request('intona/review/undo', () => history.undo());

  router.request('intona/review/decideAll', async (params, work) => {
    const byFile = groupBy(params.flags, ({ uri }) => session.pathOf(uri));
    const undos: Undo[] = [];
    const decided = await changeEach([...byFile.keys()], work, async (path) => {
      const ids = (byFile.get(path) ?? []).map(({ id }) => id);
      undos.push(await decide(path, ids, params.accepts));
      return params.accepts;
    });
    if (undos.length > 0)
      history.record({ uri: params.flags[0].uri, id: HABIT_ID + params.habit }, undoAll(undos));
    return session.editReport(decided);
  });

  router.provide(CodeActionRequest.type, ['textgrid', 'foreign'], ({ textDocument, range, context }) => {
    const path = session.pathOf(textDocument.uri);
    return isWanted(context, CodeActionKind.QuickFix) ? flagActions(session, path, path, range) : [];
  });
}

/** The quick fixes for those flags of a grid that are shown on these lines of `shownIn`. */
export function flagActions(session: Session, path: string, shownIn: string, range: Range): CodeAction[] {
  const { results } = session.analysis;
  if (session.analysis.isDue(path)) return [];
  return results.flagsOf(path).flatMap((flag): CodeAction[] => {
    const finding = results.placed(flag.finding);
    if (finding.file !== shownIn || !isOnLines(finding, range)) return [];
    const action = (title: string, effect: Pick<CodeAction, 'edit' | 'command'>): CodeAction => ({
      title,
      kind: CodeActionKind.QuickFix,
      diagnostics: [toDiagnostic(finding, session.uriOf(shownIn))],
      ...effect,
    });
    const keep = 'Keep this label, and do not flag it again';
    const reference = { uri: session.uriOf(path), id: idOfFlag(flag) };
    const dismissal = action(keep, {
      command: { title: keep, command: 'intona.server.keep', arguments: [reference] },
    });
    if (!flag.fix) return [dismissal];
    const { title, changes } = flag.fix;
    const { passageEdits = [] } = flag;
    const passage = session.corpus.companions.passageOf(path);
    const annotation = session.corpus.annotation(path);
    const command = { title, command: 'intona.server.accepted', arguments: [flag.finding] };
    const inGrid = session.workspaceEdit(annotation, annotation.editsFor(changes));
    if (!passage || passageEdits.length === 0) return [action(title, { edit: inGrid, command }), dismissal];
    const inText = session.workspaceEdit(passage.source, editsInText(passage, passageEdits));
    return [
      action(title, { edit: changes.length === 0 ? inText : together(inText, inGrid), command }),
      dismissal,
    ];
  });
}

function together(a: WorkspaceEdit, b: WorkspaceEdit): WorkspaceEdit {
  if (!a.documentChanges) return { changes: { ...a.changes, ...b.changes } };
  return { documentChanges: [...a.documentChanges, ...(b.documentChanges ?? [])] };
}

function toItem(session: Session, flag: Flag): ReviewItem {
  const { file: shownIn, line, column } = session.analysis.results.placed(flag.finding);
  const { file, rule, subject, message, start, end, suspicion, given, suggested } = flag.finding;
  return {
    id: idOfFlag(flag),
    uri: session.uriOf(file),
    name: session.corpus.nameOf(file),
    textUri: shownIn === file ? undefined : session.uriOf(shownIn),
    line: line - 1,
    character: column - 1,
    tier: flag.tier,
    fixTitle: flag.fix?.title,
    ...{ rule, subject, message, start, end, suspicion, given, suggested },
  };
}
