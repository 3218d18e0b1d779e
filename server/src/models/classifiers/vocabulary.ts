// Numbers the hashed features that recur. Most occur once, so this keeps tables small enough for the processor's cache.
import { derived } from '../../base/collections';

/** The hash of each feature, by number. */
export type Vocabulary = Int32Array;

/** Rows of feature numbers: row `r` is `ids[starts[r]]` up to `ids[starts[r + 1]]`. */
export interface SparseRows {
  readonly starts: Int32Array;
  readonly ids: Int32Array;
}

const MAX_BITS = 2 ** 25;

/** The hashes that occur at least twice, and the few that share their bits with others. 0 is no feature. */
export function vocabularyOf(lists: readonly Int32Array[]): Vocabulary {
  const total = lists.reduce((count, list) => count + list.length, 0);
  const seen = new Int32Array(Math.ceil(Math.min(MAX_BITS, powerOfTwoAbove(8 * total)) / 32));
  const index = new HashIndex();
  for (const list of lists) {
    for (const hash of list) {
      if (hash === 0) continue;
      // A Bloom filter with both bits of a hash in one word, so that it costs one fetch from memory.
      const word = (hash >>> 10) & (seen.length - 1);
      const bits = (1 << hash) | (1 << (hash >>> 5));
      if ((seen[word] & bits) === bits) index.add(hash);
      else seen[word] |= bits;
    }
  }
  return Int32Array.from(index.hashes);
}

const indexOf = derived((vocabulary: Vocabulary): HashIndex => {
  const index = new HashIndex();
  for (const hash of vocabulary) index.add(hash);
  return index;
});

/** Numbers rows of `width` hashes, leaving out those that the vocabulary lacks. The numbers overwrite the hashes. */
export function encode(vocabulary: Vocabulary, hashes: Int32Array, width: number): SparseRows {
  const index = indexOf(vocabulary);
  const starts = new Int32Array(hashes.length / width + 1);
  let count = 0;
  for (let row = 1; row < starts.length; row++) {
    for (let at = (row - 1) * width; at < row * width; at++) {
      const id = hashes[at] === 0 ? -1 : index.find(hashes[at]);
      if (id >= 0) hashes[count++] = id;
    }
    starts[row] = count;
  }
  return { starts, ids: hashes.subarray(0, count) };
}

function powerOfTwoAbove(count: number): number {
  return 2 ** Math.ceil(Math.log2(count + 2));
}

/** Open addressing over pairs of a hash and its number: several times as fast as a Map of this size. */
class HashIndex {
  readonly hashes: number[] = [];
  private pairs = new Int32Array(1024);

  find(hash: number): number {
    const slot = this.slotOf(hash);
    return this.pairs[slot] === 0 ? -1 : this.pairs[slot + 1];
  }

  add(hash: number): void {
    if (this.find(hash) >= 0) return;
    this.put(hash, this.hashes.push(hash) - 1);
    if (4 * this.hashes.length >= this.pairs.length) this.grow();
  }

  private grow(): void {
    this.pairs = new Int32Array(2 * this.pairs.length);
    this.hashes.forEach((known, id) => this.put(known, id));
  }

  private put(hash: number, id: number): void {
    const slot = this.slotOf(hash);
    this.pairs[slot] = hash;
    this.pairs[slot + 1] = id;
  }

  private slotOf(hash: number): number {
    const { pairs } = this;
    let slot = (hash << 1) & (pairs.length - 1);
    while (pairs[slot] !== 0 && pairs[slot] !== hash) slot = (slot + 2) & (pairs.length - 1);
    return slot;
  }
}
