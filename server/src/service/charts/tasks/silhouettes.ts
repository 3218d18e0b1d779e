import { cached } from '../../../corpus/cache';
import type { TaskContext } from '../../../corpus/jobs';
import { silhouettes } from '../../../models/map/clusters';
import type { Points } from './map';

export default function silhouettesTask(
  { vectors, key, most }: Points & { most: number },
  { cache, cancellation }: TaskContext,
): Promise<number[]> {
  return cached(cache, cache.key('silhouettes', key, most), () =>
    silhouettes(vectors, most, () => cancellation.check()),
  );
}
