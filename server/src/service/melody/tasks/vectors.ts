import { crc32 } from 'node:zlib';
import { cached } from '../../../corpus/cache';
import type { TaskContext } from '../../../corpus/jobs';
import { type Embedders, vectorsOf } from '../vectors';

interface Input {
  readonly embedders: Embedders;
  /** Each table's codes, each followed by a line feed: a million small strings cross threads slowly. */
  readonly lines: readonly string[];
  readonly shapes: Int8Array;
}

/** The vectors of contours, for the index. */
export default async function melodyVectorsTask(
  { embedders, lines, shapes }: Input,
  { cache }: TaskContext,
): Promise<Int8Array> {
  const sums = [embedders.embedding.vectors, embedders.encoder?.weights ?? '', shapes].map((data) =>
    crc32(data),
  );
  return cached(cache, cache.key('melody-vectors', cache.buildId, sums, lines), () =>
    vectorsOf(embedders, lines.join('').split('\n').slice(0, -1), shapes),
  );
}
