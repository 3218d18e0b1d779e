import { crc32 } from 'node:zlib';
import { cached } from '../../../corpus/cache';
import type { TaskContext } from '../../../corpus/jobs';
import { packedVectors } from '../../../models/embedding/packed-vectors';
import type { Embedding } from '../../../models/embedding/model';

interface Input {
  readonly embedding: Embedding;
  /** Each table's codes, each followed by a line feed: a million small strings cross threads slowly. */
  readonly lines: readonly string[];
}

/** The vectors of contours, for the index. */
export default async function melodyVectorsTask(
  { embedding, lines }: Input,
  { cache }: TaskContext,
): Promise<Int8Array> {
  const compute = (): Int8Array => packedVectors(embedding, lines.join('').split('\n').slice(0, -1));
  return cached(cache, cache.key('melody-vectors', cache.buildId, crc32(embedding.vectors), lines), compute);
}
