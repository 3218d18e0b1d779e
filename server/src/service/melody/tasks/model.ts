import { cached } from '../../../corpus/cache';
import type { TaskContext } from '../../../corpus/jobs';
import type { Embedding } from '../../../models/embedding/model';
import { trainEmbedding } from '../../../models/embedding/train';
import { starterModel } from '../models';

/**
 * The corpus's own embedding. It starts from the starter model, as a small corpus alone gives worse vectors than
 * that. Editing a label changes no code, so it trains nothing again.
 */
export default function melodyModelTask(
  codes: readonly string[],
  { cache, cancellation, workspace }: TaskContext,
): Promise<Embedding> {
  return cached(cache, cache.key('melody-model', cache.buildId, codes), () =>
    trainEmbedding(codes, { start: starterModel(workspace).embedding }, cancellation),
  );
}
