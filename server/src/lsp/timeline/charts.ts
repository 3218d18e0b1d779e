import { type Chart, CHART_REQUEST, type ChartQuery } from '../../protocol/charts';
import type { Survey } from '../../service/models';
import type { Session } from '../session';
import { makeChart } from '../../service/charts';
import { requireSound } from './restricted';

export function registerCharts(session: Session): void {
  const { corpus } = session;
  session.router.request(
    CHART_REQUEST,
    async ({ kind, uri, options, workDoneToken }: ChartQuery, token): Promise<Chart> => {
      requireSound(session);
      const work = session.workFor(token, workDoneToken);
      // Always for the models, as the background analysis is: the two then share the cache and the voices.
      const survey = (): Promise<Survey> => session.analysis.survey(work, true);
      const chart = await makeChart(
        corpus,
        { kind, path: uri && session.pathOf(uri), options },
        work,
        survey,
      );
      const sources = chart.sources.map(({ title, hits }) => ({
        title,
        hits: hits.map((hit) => ({ ...hit, uri: session.uriOf(hit.uri) })),
      }));
      return { ...chart, sources };
    },
  );
}
