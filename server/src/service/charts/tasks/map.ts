import { cached } from '../../../corpus/cache';
import type { TaskContext } from '../../../corpus/jobs';
import { tsne } from '../../../models/map/tsne';

export interface Points {
  readonly vectors: Float32Array[];
  /** Names the vectors in the cache. */
  readonly key: string;
}

/** Lays vectors out in a plane. */
export default function mapTask(
  { vectors, key }: Points,
  { cache, cancellation }: TaskContext,
): Promise<Float64Array> {
  return cached(cache, key, () => tsne(vectors, cancellation));
}
