import { sum } from '../../base/numbers';
import { Random } from '../../base/random';
import word2vecKernel from '../../kernels/generated/word2vec';
import { Kernel } from '../../kernels/load';
import { vectorAt, type TrainingOptions } from './model';
import { RowLayout } from './rows';
import { CHUNK_TOKENS, type SegmentedText } from './segmentation';

interface Exports {
  setModel(inputs: number, outputs: number, spareRows: number, rowBytes: number, typeCount: number): void;
  setSampling(noiseTable: number, keepTable: number, seed: number): void;
  setObjective(isCbow: boolean, window: number, negatives: number, targets: number, steps: number): void;
  train(tokens: number, count: number, firstRate: number, lastRate: number): void;
}

/** gensim starts at 0.025. This gives a lower held-out loss, on small corpora and at the paper's scale. */
const FIRST_RATE = 0.035;
/** These three are gensim's defaults, which the paper used. */
const LAST_RATE = 0.0001;
const SUBSAMPLING_SHARE = 0.001;
const NOISE_POWER = 0.75;

/** The kernel's room for true targets and padding, beside the negatives. */
const SPARE_TARGETS = 12;
const CERTAIN = 2 ** 32 - 1;

/** Skip-gram or CBOW with negative sampling, on one thread so that a seed fixes the result. */
export function trainWord2vec(
  text: SegmentedText,
  options: TrainingOptions,
  onProgress?: (share: number) => void,
): { inputs: Float32Array; outputs: Float32Array } {
  const layout = new RowLayout(options.dimensions);
  const typeCount = text.segments.length;
  const kernel = new Kernel<Exports>(word2vecKernel);
  const inputs = kernel.reserve(typeCount * layout.bytesPerRow);
  const outputs = kernel.reserve(typeCount * layout.bytesPerRow);
  const chunk = kernel.reserve(CHUNK_TOKENS * Int32Array.BYTES_PER_ELEMENT);
  const wordList = (): number =>
    kernel.reserve((options.negatives + SPARE_TARGETS) * Int32Array.BYTES_PER_ELEMENT);
  const matrix = (address: number): Float32Array => kernel.floats(address, typeCount * layout.floatsPerRow);

  const { setModel, setSampling, setObjective, train } = kernel.exports;
  setModel(inputs, outputs, kernel.reserve(3 * layout.bytesPerRow), layout.bytesPerRow, typeCount);
  setSampling(kernel.copyIn(noiseTable(text.counts)), kernel.copyIn(keepChances(text)), options.seed);
  setObjective(options.method === 'cbow', options.window, options.negatives, wordList(), wordList());
  layout.randomise(matrix(inputs), new Random(options.seed));
  if (options.start) {
    const rowOf = new Map(options.start.segments.map((segment, row) => [segment, row]));
    for (const [type, segment] of text.segments.entries()) {
      const row = rowOf.get(segment);
      if (row !== undefined) matrix(inputs).set(vectorAt(options.start, row), type * layout.floatsPerRow);
    }
  }

  const rateAt = (share: number): number => FIRST_RATE + (LAST_RATE - FIRST_RATE) * share;
  let done = 0;
  for (let epoch = 0; epoch < options.epochs; epoch++) {
    text.read((tokens, wordCount) => {
      const share = wordCount / (text.tokenCount * options.epochs);
      kernel.ints(chunk, tokens.length).set(tokens);
      train(chunk, tokens.length, rateAt(done), rateAt(done + share));
      done += share;
      onProgress?.(done);
    });
  }
  return { inputs: layout.withoutPadding(matrix(inputs)), outputs: layout.withoutPadding(matrix(outputs)) };
}

function keepChances({ counts, tokenCount }: SegmentedText): Uint32Array {
  const threshold = SUBSAMPLING_SHARE * tokenCount;
  return counts.map(
    (count) => CERTAIN * Math.min(1, ((Math.sqrt(count / threshold) + 1) * threshold) / count),
  );
}

/** Vose's alias table, which draws a negative in constant time: a chance to stay and an alias for each type. */
export function noiseTable(counts: Uint32Array): Uint32Array {
  const weights = Float64Array.from(counts, (count) => count ** NOISE_POWER);
  const scale = weights.length / sum(weights);
  const table = new Uint32Array(2 * counts.length).fill(CERTAIN);
  const [light, heavy]: number[][] = [[], []];
  for (let type = 0; type < weights.length; type++) {
    weights[type] *= scale;
    (weights[type] < 1 ? light : heavy).push(type);
  }
  for (let next = 0, donor = 0; next < light.length && donor < heavy.length; next++) {
    const [type, alias] = [light[next], heavy[donor]];
    table[2 * type] = CERTAIN * weights[type];
    table[2 * type + 1] = alias;
    weights[alias] -= 1 - weights[type];
    if (weights[alias] < 1) light.push(heavy[donor++]);
  }
  return table;
}
