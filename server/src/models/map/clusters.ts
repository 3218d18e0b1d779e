import { kmeans } from 'ml-kmeans';
import { tally } from '../../base/collections';

const SEED = 2018;

/** Each vector's k-means cluster, counted from 0 for the largest. Equal vectors may give fewer than `count`. */
export function cluster(vectors: readonly Float32Array[], count: number): number[] {
  const distinct = new Set(vectors.map((vector) => vector.join())).size;
  if (distinct < 2) return vectors.map(() => 0);
  const rows = vectors.map((vector) => Array.from(vector));
  const { clusters } = kmeans(rows, Math.min(count, distinct), { seed: SEED, maxIterations: 50 });
  const bySize = [...tally(clusters)].sort((a, b) => b[1] - a[1]).map(([id]) => id);
  return clusters.map((id) => bySize.indexOf(id));
}
