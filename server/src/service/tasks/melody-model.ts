import { cached } from '../../corpus/cache';
import type { TaskContext } from '../../corpus/jobs';
import type { Embedding } from '../../models/embedding/model';
import { trainEmbedding } from '../../models/embedding/train';

/** The corpus's own embedding. Editing a label changes no code, so it trains nothing again. */
export default function melodyModelTask(
  codes: readonly string[],
  { cache, cancellation }: TaskContext,
): Promise<Embedding> {
  return cached(cache, cache.key('melody-model', cache.buildId, codes), () =>
    trainEmbedding(codes, {}, cancellation),
  );
}
