import { UserError } from '../../base/errors';
import { chosenClustering, draftClusters, makeChart, newContext } from '../../service/charts';
import { type Undo, UndoableRewriter, undoAll } from '../../service/review';
import type { Session } from '../session';
import { requireSound } from './restricted';

export function registerCharts(session: Session): void {
  const { corpus, router, analysis } = session;
  const clusterDrafts: Undo[] = [];

  router.request('intona/chart', async ({ kind, uri, options }, work) => {
    requireSound(session);
    const chart = await makeChart(
      corpus,
      { kind, path: uri && session.pathOf(uri), options },
      work,
      analysis,
    );
    const sources = chart.sources.map(({ title, hits }) => ({
      title,
      hits: hits.map((hit) => ({ ...hit, uri: session.uriOf(hit.uri) })),
    }));
    return { ...chart, sources };
  });

  router.request('intona/clusters/draft', async ({ options, key, tier }, work) => {
    requireSound(session);
    const clustering = await chosenClustering(newContext(corpus, { options }, work, analysis));
    if (clustering.sample.points.key !== key)
      throw new UserError(
        'The contours have changed since the chart was drawn. Refresh it, and check the names.',
      );
    const rewriter = new UndoableRewriter(session.rewriter);
    const drafted = await draftClusters(rewriter, clustering, tier, work);
    if (rewriter.undos.length > 0) clusterDrafts.push(undoAll(rewriter.undos));
    return session.editReport(drafted);
  });

  router.request('intona/clusters/undo', async () => {
    const undo = clusterDrafts.pop();
    if (!undo) throw new UserError('There is no draft of clusters to take back.');
    await undo();
  });
}
