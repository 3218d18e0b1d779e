import type { Measure } from '../../base/config';
import { firstWhere, mean } from '../../base/numbers';
import { CONTEXT_OFFSET, LOUDNESS_OFFSET, SHAPE_BYTES, SHAPE_SCALE } from '../../melody/shape';
import { ENCODED_BYTES, ENCODED_SCALE } from '../../models/embedding/encoder';
import { NearestRows, type Pair, type Query } from '../../models/embedding/nearest-rows';
import { vectorLayout } from '../../models/embedding/packed-vectors';
import { contourAt, type Contour, type ContourTable } from './contours';
import { type Embedders, vectorsOf } from './vectors';

export interface Neighbour extends Contour {
  readonly distance: number;
  /** 1 for the same contour. */
  readonly similarity: number;
}

export const DEFAULT_MEASURE: Measure = 'combined';

export const MEASURE_NAMES: Record<Measure, string> = {
  combined: 'contour distance with the learned embedding',
  contour: 'contour distance',
  learned: 'cosine of the learned embedding',
  embedding: 'cosine of letter embeddings',
};

/** The weights of the distance between shapes and of the squared distance between unit embedding vectors. */
const WEIGHTS: Record<Measure, Pair<number>> = {
  combined: [1 / CONTEXT_OFFSET, 0.15],
  contour: [1 / CONTEXT_OFFSET, 0],
  learned: [0, 1],
  // Many contours have the same code, and the shape only puts those in order.
  embedding: [1e-6 / CONTEXT_OFFSET, 1],
};

const isCosine = (measure: Measure): boolean => measure === 'learned' || measure === 'embedding';

/** The measure that a search can use. The learned embedding needs sound, and a corpus that it has been trained on. */
export function usableMeasure(wanted: Measure, example: Contour, { encoder }: Embedders): Measure {
  return wanted === 'embedding' || (encoder && !example.isDrawn) ? wanted : 'contour';
}

/** How many of an example's nearest contours show what is usual for its kind. */
const KIND_CONTOURS = 5;

export interface IndexPart {
  readonly index: ContourIndex;
  /** Says which of its files to leave out. */
  readonly isStale?: (path: string) => boolean;
}

/**
 * The contours most like an example, other than those that overlap it in its own file. A first search finds what
 * is usual for the example's kind, and the second does not count a difference that leads up to halfway there.
 */
export function nearestIn(
  parts: readonly IndexPart[],
  example: Contour,
  wanted: Measure,
  count: number,
): Neighbour[] {
  if (example.code === '') return [];
  const measure = usableMeasure(wanted, example, parts[0].index.embedders);
  const search = (others: Int8Array, by: Measure, most: number): Neighbour[] =>
    parts
      .flatMap(({ index, isStale }) => index.within(example, bandOf(example, others), by, most, isStale))
      .sort((a, b) => a.distance - b.distance)
      .slice(0, most);
  const kind = isCosine(measure) ? [] : search(example.shape, 'contour', KIND_CONTOURS);
  if (kind.length < KIND_CONTOURS) return search(example.shape, measure, count);
  const halfway = example.shape.map((own, at) =>
    Math.round((own + mean(kind.map(({ shape }) => shape[at]))) / 2),
  );
  return search(halfway, measure, count);
}

type Band = Pick<Query, 'low' | 'high'>;

/** What lies between two shapes. Any loudness or context does, where the example has none. */
function bandOf({ shape, isDrawn }: Contour, other: Int8Array): Band {
  const low = shape.map((value, at) => Math.min(value, other[at]));
  const high = shape.map((value, at) => Math.max(value, other[at]));
  if (shape.subarray(LOUDNESS_OFFSET, CONTEXT_OFFSET).some(Boolean)) return { low, high };
  const end = isDrawn ? SHAPE_BYTES : CONTEXT_OFFSET;
  return { low: low.fill(-128, LOUDNESS_OFFSET, end), high: high.fill(127, LOUDNESS_OFFSET, end) };
}

/** The contours of one level, ready for search. It never changes. */
export class ContourIndex {
  private readonly rows: NearestRows;
  /** The first row of each table. */
  private readonly offsets: number[] = [];

  /** @param vectors `vectorsOf` the tables, in one piece or several. */
  constructor(
    readonly tables: readonly ContourTable[],
    readonly embedders: Embedders,
    vectors: readonly Int8Array[],
  ) {
    let rowCount = 0;
    for (const table of tables) {
      this.offsets.push(rowCount);
      rowCount += table.codes.length;
    }
    this.rows = new NearestRows(rowCount, [
      SHAPE_BYTES,
      ENCODED_BYTES + vectorLayout(embedders.embedding).bytes,
    ]);
    tables.forEach(({ codes, shapes }, at) => this.rows.part(0, this.offsets[at], codes.length).set(shapes));
    let filled = 0;
    for (const piece of vectors) {
      this.rows.part(1, 0, rowCount).set(piece, filled);
      filled += piece.length;
    }
  }

  get size(): number {
    return this.rows.rowCount;
  }

  get hasF0(): boolean {
    return this.tables.some(({ codes }) => codes.some((code) => code !== ''));
  }

  contour(row: number): Contour {
    return contourAt(...this.locate(row));
  }

  /** A contour as a point, for maps: Euclidean distances between points follow the measure closely. */
  point(row: number, measure: Measure): Float32Array {
    const { compared, scale } = this.vectorFor(measure);
    const parts = [this.rows.part(0, row), this.rows.part(1, row).subarray(...compared)];
    const scaled = parts.flatMap((values, part) =>
      Array.from(values, (value) => (value / [SHAPE_SCALE, scale][part]) * Math.sqrt(WEIGHTS[measure][part])),
    );
    return Float32Array.from(scaled);
  }

  /** `nearestIn` this index alone. */
  nearest(example: Contour, measure: Measure, count: number): Neighbour[] {
    return nearestIn([{ index: this }], example, measure, count);
  }

  /** One scan, for `nearestIn`. */
  within(
    example: Contour,
    band: Band,
    measure: Measure,
    count: number,
    isStale?: (path: string) => boolean,
  ): Neighbour[] {
    const accepts = (row: number): boolean => {
      const [{ path, speaker, codes, starts, ends }, at] = this.locate(row);
      const isSelf =
        path === example.path &&
        speaker === example.speaker &&
        starts[at] < example.end &&
        ends[at] > example.start;
      return codes[at] !== '' && !isSelf && !isStale?.(path);
    };
    const { compared, scale } = this.vectorFor(measure);
    const query = { ...band, vector: vectorsOf(this.embedders, [example.code], example.shape), compared };
    const weights = [WEIGHTS[measure][0] / SHAPE_SCALE, WEIGHTS[measure][1] / scale ** 2] as const;
    return this.rows.nearest(query, weights, count, accepts).map(({ row, distance }) => ({
      ...this.contour(row),
      distance,
      // For unit vectors, half the squared distance is one minus the cosine.
      similarity: isCosine(measure) ? Math.max(-1, 1 - distance / 2) : 1 / (1 + distance),
    }));
  }

  /** Where in a row's vectors the measure's own lies, and its length. */
  private vectorFor(measure: Measure): { compared: Pair<number>; scale: number } {
    if (measure !== 'embedding') return { compared: [0, ENCODED_BYTES], scale: ENCODED_SCALE };
    const { bytes, scale } = vectorLayout(this.embedders.embedding);
    return { compared: [ENCODED_BYTES, ENCODED_BYTES + bytes], scale };
  }

  private locate(row: number): [table: ContourTable, row: number] {
    const at = firstWhere(this.offsets.length, (index) => this.offsets[index] > row) - 1;
    return [this.tables[at], row - this.offsets[at]];
  }
}
