import { type CodeAction, CodeActionKind, CodeActionRequest } from 'vscode-languageserver';
import { UserError } from '../../base/errors';
import { applyEdits, editBetween } from '../../base/span';
import type { ReviewItem, ReviewRequests } from '../../protocol/review';
import { draftEdits } from '../../service/models/draft';
import { type Flag, strongest } from '../../service/models/flags';
import { predictLabels, trainLabeller } from '../../service/models/labelling';
import { surveyCorpus } from '../../service/models/survey';
import { editGrid } from '../../textgrid/edit';
import { editEach } from '../edit-each';
import { toDiagnostic } from '../publisher';
import type { Session } from '../session';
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
    const republish = (): void => session.publisher.schedule(flag.finding.file);
    republish();
    history.push({ item: toItem(session, flag), undo: () => (takeBack(), republish()) });
  }

  router.request('intona/review/list', ({ limit }: Params<'intona/review/list'>) => {
    const flags = analysis.results.paths.flatMap((path) => analysis.results.flagsOf(path));
    return { items: strongest(flags, limit).map((flag) => toItem(session, flag)), total: flags.length };
  });
  router.request('intona/review/keep', keep);
  router.command('intona.server.keep', keep);

  router.request('intona/review/accept', async (reference: FlagRef) => {
    const flag = await findFlag(reference);
    if (!flag.fix) throw new UserError('This flag has no fix: correct the label by hand, or keep it.');
    const before = corpus.annotation(flag.finding.file);
    const edits = editGrid(before.grid, flag.fix.changes);
    await session.edit(before, edits, flag.fix.title);
    const textAfter = applyEdits(before.text, edits);
    const undo = (): Promise<void> => {
      const now = corpus.annotation(before.path);
      if (now.text !== textAfter)
        throw new UserError("The file has been edited since. Use the editor's Undo.");
      return session.edit(now, [editBetween(now.text, before.text)], 'Undo');
    };
    history.push({ item: toItem(session, flag), undo });
  });

  router.request('intona/review/undo', async () => {
    const last = history.pop();
    await last?.undo();
    return last?.item;
  });

  router.provide(CodeActionRequest.type, 'textgrid', ({ textDocument: { uri }, range, context }) => {
    const annotation = session.annotation(uri);
    const isWanted = context.only?.includes(CodeActionKind.QuickFix) ?? true;
    if (!isWanted || session.rechecker.isDue(annotation.path)) return [];
    return analysis.results
      .flagsOf(annotation.path)
      .filter(({ finding }) => finding.line - 1 <= range.end.line && range.start.line <= finding.endLine - 1)
      .flatMap((flag): CodeAction[] => {
        const common = { kind: CodeActionKind.QuickFix, diagnostics: [toDiagnostic(flag.finding, uri)] };
        const title = 'Keep this label, and do not flag it again';
        const dismissal = {
          ...common,
          title,
          command: { title, command: 'intona.server.keep', arguments: [{ uri, id: idOf(flag) }] },
        };
        if (!flag.fix) return [dismissal];
        const edit = session.workspaceEdit(annotation, editGrid(annotation.grid, flag.fix.changes));
        return [{ ...common, title: flag.fix.title, edit }, dismissal];
      });
  });

  router.request('intona/draft', async ({ kind, uris, workDoneToken }: Params<'intona/draft'>, token) => {
    const work = session.workFor(token, workDoneToken);
    const survey = await surveyCorpus(corpus, work, true);
    const unlabelled = survey.files.filter(({ takes }) => !takes.some((take) => take.judges.includes(kind)));
    const paths = uris?.map(pathOf) ?? unlabelled.map(({ path }) => path);
    if (paths.length === 0) throw new UserError(`Every file has ${kind} labels already.`);
    const model = await trainLabeller(corpus, survey, kind, {}, work);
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

function idOf({ finding: { rule, tier, start, end, given } }: Flag): string {
  return JSON.stringify([rule, tier, start, end, given]);
}

function toItem(session: Session, flag: Flag): ReviewItem {
  const { file, line, column, rule, message, start, end, suspicion, given, suggested } = flag.finding;
  return {
    id: idOf(flag),
    uri: session.uriOf(file),
    name: session.corpus.nameOf(file),
    line: line - 1,
    character: column - 1,
    tier: flag.tier,
    fixTitle: flag.fix?.title,
    ...{ rule, message, start, end, suspicion, given, suggested },
  };
}
