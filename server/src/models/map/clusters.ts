import { kmeans } from 'ml-kmeans';
import { byFrequency, tally } from '../../base/collections';
import { argMax, mean, squaredDistance, sum } from '../../base/numbers';
import { Random } from '../../base/random';

type Vector = ArrayLike<number>;

const SEED = 2018;
/** The centres are fitted on a random sample of this size, and every vector then joins the nearest. */
const MOST_FITTED = 2000;
/** One start of k-means often ends in a poor optimum, so the tightest of several is kept. */
const STARTS = 3;

/** Each vector's k-means cluster, counted from 0 for the largest. Equal vectors may give fewer than `count`. */
export function cluster(vectors: readonly Float32Array[], count: number): number[] {
  const centres = fitCentres(sampleOf(vectors), count);
  const clusters = vectors.map((vector) => nearestOf(centres, vector));
  const bySize = byFrequency(clusters);
  return clusters.map((id) => bySize.indexOf(id));
}

/** The mean silhouette (Rousseeuw 1987) of what `cluster` gives for 2 clusters, 3 and so on, as far as there can be so many. */
export function silhouettes(vectors: readonly Float32Array[], most: number, check: () => void): number[] {
  const sample = sampleOf(vectors);
  const distances = sample.map((own, at) =>
    Float32Array.from({ length: at }, (_, other) => Math.sqrt(squaredDistance(own, sample[other]))),
  );
  const scores: number[] = [];
  for (let count = 2; count <= Math.min(most, sample.length - 1); count++) {
    check();
    const centres = fitCentres(sample, count);
    if (centres.length < count) break;
    scores.push(
      silhouette(
        distances,
        sample.map((vector) => nearestOf(centres, vector)),
      ),
    );
  }
  return scores;
}

/** `distances` holds each vector's distances from those before it. One that is alone in its cluster scores 0. */
function silhouette(distances: readonly Float32Array[], clusters: readonly number[]): number {
  const sizes = tally(clusters);
  const totals = clusters.map(() => new Float64Array(Math.max(...sizes.keys()) + 1));
  distances.forEach((row, at) => {
    for (let other = 0; other < at; other++) {
      totals[at][clusters[other]] += row[other];
      totals[other][clusters[at]] += row[other];
    }
  });
  const scores = clusters.map((own, at) => {
    const within = totals[at][own] / ((sizes.get(own) ?? 0) - 1);
    const between = Math.min(
      ...[...sizes].flatMap(([id, size]) => (id === own ? [] : totals[at][id] / size)),
    );
    return (between - within) / Math.max(within, between) || 0;
  });
  return mean(scores);
}

function sampleOf(vectors: readonly Float32Array[]): number[][] {
  const sample = new Random(SEED).shuffle([...vectors]).slice(0, MOST_FITTED);
  return sample.map((vector) => Array.from(vector));
}

function fitCentres(rows: number[][], wanted: number): number[][] {
  const count = Math.min(wanted, new Set(rows.map((row) => row.join())).size);
  if (count < 2) return rows.slice(0, 1);
  const fits = Array.from({ length: STARTS }, (_, start) =>
    kmeans(rows, count, { seed: SEED + start, maxIterations: 50, tolerance: 1e-5 }),
  );
  const errors = fits.map(({ centroids, clusters }) =>
    sum(rows.map((row, at) => squaredDistance(row, centroids[clusters[at]]))),
  );
  return fits[argMax(errors.map((error) => -error))].centroids;
}

export function nearestOf(centres: readonly Vector[], vector: Vector): number {
  return argMax(centres.map((centre) => -squaredDistance(centre, vector)));
}

export function centreOf(vectors: readonly Vector[]): Float64Array {
  const centre = new Float64Array(vectors[0].length);
  for (const vector of vectors)
    for (let axis = 0; axis < centre.length; axis++) centre[axis] += vector[axis] / vectors.length;
  return centre;
}
