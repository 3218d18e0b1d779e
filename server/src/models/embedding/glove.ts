import type { Cancellation } from '../../base/cancel';
import { UserError } from '../../base/errors';
import { Random } from '../../base/random';
import gloveKernel from '../../kernels/generated/glove';
import { Kernel } from '../../kernels/load';
import type { TrainingOptions } from './model';
import { RowLayout } from './rows';
import { SENTENCE_END, type SegmentedText } from './segmentation';

interface Exports {
  setModel(parameters: number, parameterBytes: number, rowBytes: number, typeCount: number): void;
  train(pairs: number, pairCount: number, fullWeightCount: number): void;
}

/** GloVe's x_max. Melody corpora are small, so it is lower than the 100 that is used for text. */
const FULL_WEIGHT_COUNT = 10;
const WORDS_PER_PAIR = 3;
const PAIRS_PER_CALL = 16_384;
const MOST_SLOTS = 2 ** 26;

/** GloVe vectors: the sum of each segment's word and context vector. */
export function trainGlove(
  text: SegmentedText,
  options: TrainingOptions,
  cancellation: Cancellation,
  onProgress?: (share: number) => void,
): Float32Array {
  const { slots } = countPairs(text, options.window);
  const layout = new RowLayout(options.dimensions);
  const typeCount = text.segments.length;
  const matrixFloats = typeCount * layout.floatsPerRow;
  const parameterFloats = 2 * (matrixFloats + typeCount);
  const parameterBytes = parameterFloats * Float32Array.BYTES_PER_ELEMENT;

  const kernel = new Kernel<Exports>(gloveKernel);
  const parameters = kernel.reserve(2 * parameterBytes);
  const batchAddress = kernel.reserve(PAIRS_PER_CALL * WORDS_PER_PAIR * Int32Array.BYTES_PER_ELEMENT);
  const batch = kernel.ints(batchAddress, PAIRS_PER_CALL * WORDS_PER_PAIR);
  const rows = kernel.floats(parameters, 2 * matrixFloats);
  kernel.exports.setModel(parameters, parameterBytes, layout.bytesPerRow, typeCount);
  kernel.floats(parameters + parameterBytes, parameterFloats).fill(1);
  layout.randomise(rows, new Random(options.seed));

  // The hash has already shuffled the pairs.
  for (let epoch = 0; epoch < options.epochs; epoch++) {
    for (let slot = 0; slot < slots.length;) {
      let filled = 0;
      for (; slot < slots.length && filled < batch.length; slot += WORDS_PER_PAIR) {
        if (slots[slot + 2] === 0) continue;
        for (let word = 0; word < WORDS_PER_PAIR; word++) batch[filled++] = slots[slot + word];
      }
      kernel.exports.train(batchAddress, filled / WORDS_PER_PAIR, FULL_WEIGHT_COUNT);
      cancellation.check();
      onProgress?.((epoch + slot / slots.length) / options.epochs);
    }
  }
  for (let at = 0; at < matrixFloats; at++) rows[at] += rows[matrixFloats + at];
  return layout.withoutPadding(rows.subarray(0, matrixFloats));
}

/** A pair at distance d counts 1/d. */
function countPairs(text: SegmentedText, window: number): PairCounts {
  const pairs = new PairCounts();
  text.read((tokens) => {
    for (let centre = 0; centre < tokens.length; centre++) {
      if (tokens[centre] === SENTENCE_END) continue;
      for (let distance = 1; distance <= window && tokens[centre + distance] !== SENTENCE_END; distance++) {
        const [one, other] = [tokens[centre], tokens[centre + distance]];
        pairs.add(Math.min(one, other), Math.max(one, other), (one === other ? 2 : 1) / distance);
      }
    }
  });
  return pairs;
}

/** An open hash table, because a Map of the millions of pairs takes five times the memory. */
class PairCounts {
  /** Two type ids and the bits of a float count for each slot; a count of zero is a free slot. */
  slots = new Int32Array(1024 * WORDS_PER_PAIR);
  private counts = new Float32Array(this.slots.buffer);
  private used = 0;

  add(one: number, other: number, count: number): void {
    const { slots, counts } = this;
    const slotCount = slots.length / WORDS_PER_PAIR;
    const mixed = Math.imul(one ^ Math.imul(other, 0x85ebca6b), 0x9e3779b1);
    let slot = ((mixed ^ (mixed >>> 15)) & (slotCount - 1)) * WORDS_PER_PAIR;
    while (counts[slot + 2] > 0 && (slots[slot] !== one || slots[slot + 1] !== other)) {
      slot = (slot + WORDS_PER_PAIR) % slots.length;
    }
    if (counts[slot + 2] === 0) this.used++;
    slots[slot] = one;
    slots[slot + 1] = other;
    counts[slot + 2] += count;
    if (this.used > 0.8 * slotCount) this.grow(2 * slotCount);
  }

  private grow(slotCount: number): void {
    if (slotCount > MOST_SLOTS) {
      throw new UserError('There are over 50 million different pairs of segments for GloVe. Use skip-gram.');
    }
    const { slots, counts } = this;
    this.slots = new Int32Array(slotCount * WORDS_PER_PAIR);
    this.counts = new Float32Array(this.slots.buffer);
    this.used = 0;
    for (let slot = 0; slot < slots.length; slot += WORDS_PER_PAIR) {
      if (counts[slot + 2] > 0) this.add(slots[slot], slots[slot + 1], counts[slot + 2]);
    }
  }
}
