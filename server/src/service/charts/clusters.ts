import { sum } from '../../base/numbers';
import { countOf } from '../../base/units';
import { clustersChart } from '../../charts/clusters';
import { MEASURE_NAMES } from '../melody/contour-index';
import { chosenClustering, shownClustering } from './clustering';
import type { BuiltFigure, ChartContext } from './context';

export default async function clusters(context: ChartContext): Promise<BuiltFigure> {
  const clustering = await chosenClustering(context);
  const { noun, measure, contours, notes } = clustering.sample;
  const shown = shownClustering(context, clustering);
  const keptCount = sum(shown.clusters.map(({ count }) => count));
  const dropped =
    keptCount < contours.length ? [`Dropped: ${countOf(contours.length - keptCount, noun)}.`] : [];
  const figure = clustersChart({
    title: `${countOf(shown.clusters.length, 'cluster')} of ${countOf(keptCount, noun)}`,
    notes: [`k-means on ${MEASURE_NAMES[measure]}.`, ...notes, ...dropped],
    count: clustering.count,
    silhouettes: clustering.silhouettes,
    clusters: clustering.clusters.map(({ typical, ...cluster }, at) => ({
      ...cluster,
      source: shown.clusters[at].list,
      examples: typical.map(({ path, start, end, label, code, outline }, example) => {
        const source = shown.clusters[at].examples[example];
        return { file: context.corpus.nameOf(path), start, end, label, code, shape: outline, source };
      }),
    })),
  });
  return { ...figure, clustering: shown };
}
