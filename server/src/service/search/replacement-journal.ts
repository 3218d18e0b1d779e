// The old bytes of each file are stored before it is written, so a replacement can be undone however it ended.
import { randomUUID } from 'node:crypto';
import { UserError } from '../../base/errors';
import type { Corpus } from '../../corpus/corpus';
import type { Rewrite } from '../editing';

const VERSION = 2;

/** Gives a function that records a file of a new replacement, and throws if that cannot be done. */
export function startJournal(corpus: Corpus): (rewrite: Rewrite) => void {
  const { cache } = corpus;
  const id = randomUUID();
  let count = 0;
  return (rewrite) => {
    // A replacement that changes nothing leaves the one before it to be undone.
    const isKept =
      cache.set(entryKey(corpus, id, count), rewrite) && (count > 0 || cache.set(headKey(corpus), id));
    if (!isKept)
      throw new UserError(
        'its old text cannot be kept for --undo. Set INTONA_CACHE_DIR to a writable folder',
      );
    count++;
  };
}

/** The files of the last replacement under the same roots. */
export function readJournal(corpus: Corpus): Rewrite[] {
  const id = corpus.cache.get(headKey(corpus));
  const rewrites: Rewrite[] = [];
  for (let entry; (entry = corpus.cache.get(entryKey(corpus, id, rewrites.length)));)
    rewrites.push(entry as Rewrite);
  return rewrites;
}

export function forgetJournal(corpus: Corpus): void {
  corpus.cache.set(headKey(corpus), undefined);
}

function headKey({ cache, roots }: Corpus): string {
  return cache.key('replacement', VERSION, roots.toSorted());
}

function entryKey({ cache }: Corpus, id: unknown, index: number): string {
  return cache.key('replaced-file', VERSION, id, index);
}
