import {
  type CodeAction,
  CodeActionKind,
  CodeActionRequest,
  type Range,
  type WorkspaceEdit,
} from 'vscode-languageserver';
import { UserError } from '../../base/errors';
import type { ReviewItem, ReviewRequests } from '../../protocol/review';
import { editsInText } from '../../service/companions';
import {
  draftEdits,
  type Flag,
  materialFor,
  predictLabels,
  strongest,
  surveyCorpus,
  trainLabeller,
} from '../../service/models';
import { editGrid } from '../../textgrid/edit';
import { isWanted } from '../action-kinds';
import { editEach } from '../edit-each';
import { editPassage } from '../companions';
import { isOnLines, toDiagnostic } from '../publisher';
import type { Session } from '../session';
import { editUndoably } from '../undoable-edit';
import { pathOf } from '../../corpus/uris';

type Params<Method extends keyof ReviewRequests> = ReviewRequests[Method]['params'];
type FlagRef = Params<'intona/review/keep'>;

/** Working through the models' flags: the queue, their quick fixes, and drafts for unlabelled files. */
export function registerReview(session: Session): void {
  const { router, analysis, corpus } = session;
  const history: { item: ReviewItem; undo: () => Promise<void> | void }[] = [];

  /** Judges the file as it is now, since a fix names its label by position. */
  async function findFlag({ uri, id }: FlagRef): Promise<Flag> {
    await session.rechecker.recheck(pathOf(uri));
    const flag = analysis.results.flagsOf(pathOf(uri)).find((candidate) => idOf(candidate) === id);
    if (!flag) throw new UserError('This flag is gone: its label has changed.');
    return flag;
  }

  async function keep(reference: FlagRef): Promise<void> {
    const flag = await findFlag(reference);
    const takeBack = analysis.decisions.keep(flag.finding);
    const republish = (): void => analysis.results.announce(flag.finding.file);
    republish();
    history.push({ item: toItem(session, flag), undo: () => (takeBack(), republish()) });
  }

  router.request('intona/review/list', ({ limit }: Params<'intona/review/list'>) => {
    const flags = analysis.results.paths.flatMap((path) => analysis.results.flagsOf(path));
    return { items: strongest(flags, limit).map((flag) => toItem(session, flag)), total: flags.length };
  });
  router.request('intona/review/keep', keep);
  router.command('intona.server.keep', keep);

  async function accept(reference: FlagRef): Promise<void> {
    const flag = await findFlag(reference);
    if (!flag.fix) throw new UserError('This flag has no fix: correct the label by hand, or keep it.');
    const { title, changes } = flag.fix;
    const before = corpus.annotation(flag.finding.file);
    const item = toItem(session, flag);
    const edits = editGrid(before.grid, changes);
    const undoInPassage = await editPassage(session, before.path, flag.passageEdits ?? [], title);
    try {
      const undoInGrid = edits.length > 0 ? await editUndoably(session, before, edits, title) : undefined;
      history.push({ item, undo: () => undoInPassage().then(undoInGrid) });
    } catch (error) {
      await undoInPassage();
      throw error;
    }
  }
  router.request('intona/review/accept', accept);

  router.request('intona/review/undo', async () => {
    const last = history.pop();
    await last?.undo();
    return last?.item;
  });

  router.provide(CodeActionRequest.type, 'textgrid', ({ textDocument: { uri }, range, context }) => {
    return isWanted(context, CodeActionKind.QuickFix)
      ? flagActions(session, pathOf(uri), pathOf(uri), range)
      : [];
  });

  router.request('intona/draft', async ({ kind, uris, workDoneToken }: Params<'intona/draft'>, token) => {
    const work = session.workFor(token, workDoneToken);
    const survey = await surveyCorpus(corpus, work, true);
    const unlabelled = survey.files.filter(({ takes }) => !takes.some((take) => kind in take.subjects));
    const paths = uris?.map(pathOf) ?? unlabelled.map(({ path }) => path);
    if (paths.length === 0) throw new UserError(`Every file has ${kind} labels already.`);
    const model = await trainLabeller(corpus, materialFor(survey, kind), {}, work);
    const predictions = await predictLabels(
      corpus,
      paths.map((path) => corpus.entry(path)),
      kind,
      model,
      work,
    );
    return editEach(session, paths, work, async (annotation, index) => {
      await session.edit(annotation, draftEdits(annotation, kind, predictions[index]), 'Draft labels');
      return true;
    });
  });
}

/** The quick fixes for those flags of a grid that are shown on these lines of `shownIn`. */
export function flagActions(session: Session, path: string, shownIn: string, range: Range): CodeAction[] {
  const { results } = session.analysis;
  if (session.rechecker.isDue(path)) return [];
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
    const inGrid = session.workspaceEdit(annotation, editGrid(annotation.grid, changes));
    if (!passage || passageEdits.length === 0) return [action(title, { edit: inGrid }), dismissal];
    const inText = session.workspaceEdit(passage.source, editsInText(passage, passageEdits));
    return [action(title, { edit: changes.length === 0 ? inText : together(inText, inGrid) }), dismissal];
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
  const { file, rule, message, start, end, suspicion, given, suggested } = flag.finding;
  return {
    id: idOf(flag),
    uri: session.uriOf(file),
    name: session.corpus.nameOf(file),
    textUri: shownIn === file ? undefined : session.uriOf(shownIn),
    line: line - 1,
    character: column - 1,
    tier: flag.tier,
    fixTitle: flag.fix?.title,
    ...{ rule, message, start, end, suspicion, given, suggested },
  };
}
