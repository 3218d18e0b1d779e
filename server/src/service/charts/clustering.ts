import { argMax, squaredDistance } from '../../base/numbers';
import { type Spread, spreadOf } from '../../charts/spread';
import { centreOf } from '../../models/map/clusters';
import { type Group, parseSteps } from '../../models/map/steps';
import type { ShownClustering } from '../../protocol/charts';
import type { Contour } from '../melody/contours';
import { cautionsOn } from './cluster-cautions';
import type { ChartContext } from './context';
import { chosenSample, type Sample } from './sample';
import { tasks } from './tasks';

const MOST_CLUSTERS = 10;
const SHOWN_EXAMPLES = 3;
const LISTED_EXAMPLES = 100;
export const LEFT_OUT = 'dropped';

export interface Clustering {
  readonly sample: Sample;
  /** The number that k-means was asked for, before any step. */
  readonly count: number;
  /** Empty where they were not needed. */
  readonly silhouettes: readonly { readonly clusters: number; readonly silhouette: number }[];
  /** With those that were dropped. */
  readonly groups: readonly Group[];
  readonly clusters: readonly Cluster[];
  readonly cautions: readonly string[];
}

interface Cluster extends Spread {
  readonly id: number;
  /** Empty until someone names it. */
  readonly name: string;
  /** "2 rise". */
  readonly title: string;
  /** Indices into the sample, the nearest to the cluster's centre first. */
  readonly members: readonly number[];
  readonly typical: readonly Contour[];
}

/** The clusters that the form asks for. Without a `usualCount`, the number is by default that with the best silhouette. */
export async function chosenClustering(
  context: ChartContext,
  given?: Sample,
  usualCount?: number,
): Promise<Clustering> {
  const { corpus, form, work } = context;
  const steps = parseSteps(form.options.steps ?? '');
  const sample = given ?? (await chosenSample(context));
  const { points, contours } = sample;
  work.progress('Clustering', 0, 1);
  const scores = usualCount
    ? []
    : await corpus.jobs.run(tasks.silhouettes, { ...points, most: MOST_CLUSTERS }, work.cancellation);
  const count = form.count('clusters', 'Clusters', usualCount ?? argMax(scores) + 2, MOST_CLUSTERS);
  form.text('steps', 'Steps', 'split 2; name 1 rise');
  const groups = await corpus.jobs.run(tasks.clusters, { ...points, count, steps }, work.cancellation);
  work.progress('Clustering', 1, 1);

  const clusters = groups
    .filter(({ isDropped }) => !isDropped)
    .map(({ id, name, parts }): Cluster => {
      const members = byTypicality(parts.flat(), points.vectors);
      const own = members.map((at) => contours[at]);
      const title = `${id} ${name}`.trim();
      const spread = spreadOf(own.map(({ outline }) => outline));
      return { id, name, title, members, typical: own.slice(0, SHOWN_EXAMPLES), ...spread };
    });
  const { voices } = await context.survey(false);
  const spoken = clusters.flatMap(({ id, members }) =>
    members.map((at) => {
      const { path, speaker } = contours[at];
      return { id, speaker, voiceSt: voices.get(path)?.get(speaker)?.meanSt ?? NaN };
    }),
  );
  const silhouettes = scores.map((silhouette, at) => ({ clusters: at + 2, silhouette }));
  return { sample, count, silhouettes, groups, clusters, cautions: cautionsOn(spoken) };
}

function byTypicality(members: readonly number[], vectors: readonly Float32Array[]): number[] {
  const centre = centreOf(members.map((at) => vectors[at]));
  return members
    .map((at) => ({ at, distance: squaredDistance(vectors[at], centre) }))
    .sort((a, b) => a.distance - b.distance)
    .map(({ at }) => at);
}

export function shownClustering(
  { sources }: ChartContext,
  { sample, clusters, cautions }: Clustering,
): ShownClustering {
  return {
    key: sample.points.key,
    cautions: [...cautions],
    clusters: clusters.map(({ id, name, title, members, typical }) => ({
      id,
      name,
      count: members.length,
      examples: typical.flatMap(
        (contour, at) => sources.add(`Cluster ${title}, example ${at + 1}`, [contour]) ?? [],
      ),
      list: sources.add(
        `Cluster ${title}, the most typical first`,
        members.slice(0, LISTED_EXAMPLES).map((at) => sample.contours[at]),
      ),
    })),
  };
}
