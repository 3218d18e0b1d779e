import { UserError } from '../../base/errors';
import { type Chart, CHART_REQUEST, type ChartQuery, type ClusterRequests } from '../../protocol/charts';
import { chosenClustering, draftClusters, makeChart, newContext } from '../../service/charts';
import { type Undo, undoAll } from '../../service/review';
import type { Session } from '../session';
import { UndoableRewriter } from '../undoable-edit';
import { requireSound } from './restricted';

export function registerCharts(session: Session): void {
  const { corpus, router, analysis } = session;
  const clusterDrafts: Undo[] = [];

  router.request(
    CHART_REQUEST,
    async ({ kind, uri, options, workDoneToken }: ChartQuery, token): Promise<Chart> => {
      requireSound(session);
      const work = session.workFor(token, workDoneToken);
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
    },
  );

  router.request(
    'intona/clusters/draft',
    async (
      { options, key, tier, workDoneToken }: ClusterRequests['intona/clusters/draft']['params'],
      token,
    ) => {
      requireSound(session);
      const work = session.workFor(token, workDoneToken);
      const clustering = await chosenClustering(newContext(corpus, { options }, work, analysis));
      if (clustering.sample.points.key !== key)
        throw new UserError(
          'The contours have changed since the chart was drawn. Refresh it, and check the names.',
        );
      const rewriter = new UndoableRewriter(session);
      const drafted = await draftClusters(rewriter, clustering, tier, work);
      if (rewriter.undos.length > 0) clusterDrafts.push(undoAll(rewriter.undos));
      return session.editReport(drafted);
    },
  );

  router.request('intona/clusters/undo', async () => {
    const undo = clusterDrafts.pop();
    if (!undo) throw new UserError('There is no draft of clusters to take back.');
    await undo();
    return null;
  });
}
