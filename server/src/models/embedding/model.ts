import * as v from 'valibot';
import type { Stored } from '../../base/stored';

export const METHODS = ['skip-gram', 'cbow', 'glove'] as const;

export const MOST_DIMENSIONS = 500;
/** Trained values are below 10. With this bound no sum of them overflows. */
const LARGEST_VALUE = 1e4;

export interface TrainingOptions {
  readonly method: (typeof METHODS)[number];
  /** The paper's kmin and kmax, in letters. */
  readonly shortestSegment: number;
  readonly longestSegment: number;
  /** The paper's m. With 0, each space-separated segment is a token as it stands. */
  readonly segmentations: number;
  readonly dimensions: number;
  readonly window: number;
  readonly epochs: number;
  readonly negatives: number;
  /** Segments that are rarer than this get no vector. */
  readonly minCount: number;
  readonly seed: number;
  /** Skip-gram and CBOW start from these vectors, for the segments that they have. Of the same dimensions. */
  readonly start?: Embedding;
}

/** The melody paper's settings (section 4) and, where it is silent, gensim's. It kept its rare types. */
export const PAPER_OPTIONS: TrainingOptions = {
  method: 'skip-gram',
  shortestSegment: 1,
  longestSegment: 4,
  segmentations: 20,
  dimensions: 50,
  window: 3,
  epochs: 5,
  negatives: 5,
  minCount: 1,
  seed: 1,
};

/** A vector for each melodic segment, as plain data. */
export type Embedding = Stored<typeof embeddingSchema>;

export const embeddingSchema = v.pipe(
  v.object({
    dimensions: v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(MOST_DIMENSIONS)),
    /** The most frequent comes first. */
    segments: v.pipe(v.array(v.pipe(v.string(), v.regex(/^[a-zA-Z=]{1,9}$/))), v.minLength(1)),
    counts: v.instance(Uint32Array),
    /** One row for each segment. */
    vectors: v.pipe(
      v.instance(Float32Array),
      v.check((values) => values.every((value) => Math.abs(value) < LARGEST_VALUE)),
    ),
  }),
  v.check(
    ({ dimensions, segments, counts, vectors }) =>
      counts.length === segments.length && vectors.length === segments.length * dimensions,
    'The vectors do not match the segments',
  ),
);

export function vectorAt({ vectors, dimensions }: Embedding, row: number): Float32Array {
  return vectors.subarray(row * dimensions, (row + 1) * dimensions);
}
