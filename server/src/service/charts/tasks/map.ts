import { cached } from '../../../corpus/cache';
import type { TaskContext } from '../../../corpus/jobs';
import { cluster } from '../../../models/map/clusters';
import { tsne } from '../../../models/map/tsne';

/** Lays vectors out in a plane, and clusters them. `key` names the vectors in the cache. */
export default async function mapTask(
  { vectors, clusterCount, key }: { vectors: Float32Array[]; clusterCount: number; key: string },
  { cache, cancellation }: TaskContext,
): Promise<{ positions: Float64Array; clusters: number[] }> {
  return {
    positions: await cached(cache, key, () => tsne(vectors, cancellation)),
    clusters: await cached(cache, cache.key('clusters', key, clusterCount), () =>
      cluster(vectors, clusterCount),
    ),
  };
}
