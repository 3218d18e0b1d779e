import { countOf } from '../../base/units';
import { mapChart } from '../../charts/map';
import { MEASURE_NAMES } from '../melody/contour-index';
import { chosenClustering, LEFT_OUT, shownClustering } from './clustering';
import type { BuiltFigure, ChartContext } from './context';
import { drawn } from './contours';
import { namedAsIs } from './form';
import { groupingsOf } from './groupings';
import { chosenSample } from './sample';
import { tasks } from './tasks';

const USUAL_CLUSTERS = 5;

export default async function map(context: ChartContext): Promise<BuiltFigure> {
  const { corpus, form, work } = context;
  const sample = await chosenSample(context);
  const { contours, noun, measure } = sample;
  const wanted = form.options.colour === 'cluster' ? undefined : form.options.colour;
  const groupings = groupingsOf(corpus, contours, wanted);
  const colour = form.choice('colour', 'Colour by', namedAsIs(['cluster', ...groupings.keys()]));
  const groupOf = groupings.get(colour);

  work.progress('Laying out the map', 0, 1);
  const positions = await corpus.jobs.run(tasks.map, sample.points, work.cancellation);
  work.progress('Laying out the map', 1, 1);

  const clustering = groupOf ? undefined : await chosenClustering(context, sample, USUAL_CLUSTERS);
  const groups = contours.map((contour) => groupOf?.(contour) ?? LEFT_OUT);
  for (const { title, members } of clustering?.clusters ?? []) for (const at of members) groups[at] = title;
  const figure = mapChart({
    title: `Map of the contours of ${countOf(contours.length, noun)}`,
    notes: [
      `t-SNE on ${MEASURE_NAMES[measure]}${groupOf ? '' : ', with k-means clusters'}.`,
      ...sample.notes,
    ],
    groupedBy: groupOf ? colour : 'Cluster',
    isSelectable: !groupOf,
    points: contours.map((contour, at) => ({
      ...drawn(context, contour),
      x: positions[2 * at],
      y: positions[2 * at + 1],
      group: groups[at],
    })),
  });
  return { ...figure, clustering: clustering && shownClustering(context, clustering) };
}
