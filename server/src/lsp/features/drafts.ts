import { UserError } from '../../base/errors';
import { countOf, formatProbability } from '../../base/units';
import { LABELLERS } from '../../judges/registry';
import { adoptionChanges, draftCorpus, draftKinds, DraftList } from '../../service/drafts';
import { ReviewHistory, UndoableRewriter, undoAll } from '../../service/review';
import type { Session } from '../session';

/** A file's drafts are one row of the queue. */
const ROW_ID = 'drafts';

/** Drafting labels for the files that lack them, and working through the drafts. */
export function registerDrafts(session: Session): void {
  const { router, analysis, corpus } = session;
  const history = new ReviewHistory();
  const drafts = new DraftList(corpus);

  router.request('intona/draft/kinds', async (_, work) => draftKinds(await analysis.survey(work, true)));

  router.request('intona/draft', async ({ kind, tier, uris }, work) => {
    const judge = LABELLERS.find(({ name }) => name === kind);
    if (!judge) throw new UserError(`No model drafts ${kind} labels.`);
    const wanted = { kind: judge.name, tier, paths: uris?.map((uri) => session.pathOf(uri)) };
    return session.editReport(
      await draftCorpus(session.rewriter, await analysis.survey(work, true), wanted, work),
    );
  });

  router.request('intona/draft/list', () =>
    history.ordered(
      drafts.list().map(({ path, targets, count, certainty, doubts }) => {
        const { start = 0, end = 0, tier } = doubts.at(0) ?? {};
        const least = doubts.map(
          (own) => `${own.label} at ${own.start.toFixed(2)} s (${formatProbability(own.probability)})`,
        );
        const label = `${formatProbability(certainty)} ${targets.join(', ')}`;
        const detail = `${countOf(count, 'drafted label')}. The least certain: ${least.join(', ') || 'none'}`;
        return { uri: session.uriOf(path), id: ROW_ID, start, end, tier, label, detail };
      }),
    ),
  );

  router.request('intona/draft/adopt', async ({ uris }, work) => {
    const paths = uris?.map((uri) => session.pathOf(uri)) ?? drafts.list().map(({ path }) => path);
    const rewriter = new UndoableRewriter(session.rewriter);
    const adopted = await rewriter.editEach(paths, work, 'Adopt drafts', (before) => {
      const changes = adoptionChanges(before);
      if (changes.length === 0) throw new UserError('it has no draft');
      return changes;
    });
    const { undos } = rewriter;
    if (undos.length > 0) history.record({ uri: session.uriOf(paths[0]), id: ROW_ID }, undoAll(undos));
    return session.editReport(adopted);
  });
  router.request('intona/draft/skip', (item) => history.skip(item));
  router.request('intona/draft/undo', () => history.undo());
}
