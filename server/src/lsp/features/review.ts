import {
  type CodeAction,
  CodeActionKind,
  CodeActionRequest,
  type Range,
  type WorkspaceEdit,
} from 'vscode-languageserver';
import { groupBy } from '../../base/collections';
import { UserError } from '../../base/errors';
import { HABIT_ID, type ItemRef, type ReviewItem } from '../../protocol/review';
import { editsInText } from '../../service/companions';
import { type Flag, strongest } from '../../service/models';
import { habitsAmong, ReviewHistory, type Undo, undoAll } from '../../service/review';
import { changeEach } from '../../service/rewriter';
import { isWanted } from '../action-kinds';
import { editPassage } from '../companions';
import { isOnLines, toDiagnostic } from '../publisher';
import type { Session } from '../session';
import { editUndoably } from '../undoable-edit';

/** Working through the models' flags: the queue, and their quick fixes. */
export function registerReview(session: Session): void {
  const { router, analysis } = session;
  const history = new ReviewHistory();
  const flagsOf = (path: string): Flag[] => analysis.results.flagsOf(path);

  /** Judges the file as it is now, since a fix names its label by position. */
  async function decide(path: string, ids: readonly string[], accepts: boolean): Promise<Undo> {
    await analysis.recheck(path);
    const wanted = new Set(ids);
    const flags = flagsOf(path).filter((flag) => wanted.has(idOf(flag)));
    if (flags.length === 0) throw new UserError('This flag is gone: its label has changed.');
    return (accepts ? accept : keep)(session, path, flags);
  }
  const decideOne = (accepts: boolean) => async (item: ItemRef) =>
    history.record(item, await decide(session.pathOf(item.uri), [item.id], accepts));

  router.request('intona/review/list', async ({ limit, habit }) => {
    await analysis.whenJudged();
    const all = strongest(analysis.results.paths.flatMap(flagsOf));
    const flags = habit === undefined ? all : all.filter(({ finding }) => finding.habit === habit);
    const habits = habitsAmong(habit === undefined ? flags.map(({ finding }) => finding) : []);
    const rows = [...groupBy(flags, (flag) => habits.get(flag.finding.habit ?? '') ?? flag).values()];
    const items = rows.slice(0, limit).map((own): ReviewItem => {
      const item = toItem(session, own.find(({ fix }) => fix) ?? own[0]);
      const habit = habits.get(own[0].finding.habit ?? '');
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

function keep({ analysis }: Session, path: string, flags: readonly Flag[]): Undo {
  const takeBack = analysis.decisions.keep(flags.map(({ finding }) => finding));
  analysis.results.announce(path);
  return () => {
    takeBack();
    analysis.results.announce(path);
  };
}

/** Applies the fixes of some flags of one grid, as one edit. */
async function accept(session: Session, path: string, flags: readonly Flag[]): Promise<Undo> {
  const fixes = flags.flatMap(({ fix }) => fix ?? []);
  if (fixes.length === 0) throw new UserError('This flag has no fix: correct the label by hand, or keep it.');
  const [{ title }] = fixes;
  const before = session.corpus.annotation(path);
  // Flags of one fault may share a change.
  const changes = new Map(
    fixes.flatMap((fix) => fix.changes).map((change) => [JSON.stringify(change), change]),
  );
  const edits = before.editsFor([...changes.values()]);
  const passageEdits = flags.flatMap((flag) => flag.passageEdits ?? []);
  const undoInPassage = await editPassage(session, path, passageEdits, title);
  try {
    const inGrid = edits.length > 0 ? [await editUndoably(session, before, edits, title)] : [];
    const noted = session.analysis.decisions.noteAccepted(
      flags.flatMap(({ fix, finding }) => (fix ? finding : [])),
    );
    return undoAll([noted, ...inGrid, undoInPassage]);
  } catch (error) {
    await undoInPassage();
    throw error;
  }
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
    const reference = { uri: session.uriOf(path), id: idOf(flag) };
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

function idOf({ finding: { rule, tier, start, end, given } }: Flag): string {
  return JSON.stringify([rule, tier, start, end, given]);
}

function toItem(session: Session, flag: Flag): ReviewItem {
  const { file: shownIn, line, column } = session.analysis.results.placed(flag.finding);
  const { file, rule, subject, message, start, end, suspicion, given, suggested } = flag.finding;
  return {
    id: idOf(flag),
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
