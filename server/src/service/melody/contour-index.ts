import type { Measure } from '../../base/config';
import { firstWhere, mean } from '../../base/numbers';
import { LOUDNESS_OFFSET, SHAPE_BYTES, SHAPE_SCALE } from '../../melody/shape';
import { packedVectors, vectorLayout } from '../../models/embedding/packed-vectors';
import type { Embedding } from '../../models/embedding/model';
import { NearestRows, type Pair, type Query } from '../../models/embedding/nearest-rows';
import { contourAt, type Contour, type ContourTable } from './contours';

export interface Neighbour extends Contour {
  readonly distance: number;
  /** 1 for the same contour. */
  readonly similarity: number;
}

export const DEFAULT_MEASURE: Measure = 'combined';

export const MEASURE_NAMES: Record<Measure, string> = {
  combined: 'contour distance combined with embeddings',
  contour: 'contour distance',
  embedding: 'cosine of embeddings',
};

/** The weights of the distance between shapes and of the squared distance between unit embedding vectors. */
const WEIGHTS: Record<Measure, Pair<number>> = {
  combined: [1 / SHAPE_BYTES, 0.03],
  contour: [1 / SHAPE_BYTES, 0],
  // Many contours have the same code, and the shape only puts those in order.
  embedding: [1e-6 / SHAPE_BYTES, 1],
};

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
  measure: Measure,
  count: number,
): Neighbour[] {
  if (example.code === '') return [];
  const search = (others: Int8Array, by: Measure, most: number): Neighbour[] =>
    parts
      .flatMap(({ index, isStale }) =>
        index.within(example, bandOf(example.shape, others), by, most, isStale),
      )
      .sort((a, b) => a.distance - b.distance)
      .slice(0, most);
  const kind = measure === 'embedding' ? [] : search(example.shape, 'contour', KIND_CONTOURS);
  if (kind.length < KIND_CONTOURS) return search(example.shape, measure, count);
  const halfway = example.shape.map((own, at) =>
    Math.round((own + mean(kind.map(({ shape }) => shape[at]))) / 2),
  );
  return search(halfway, measure, count);
}

type Band = Pick<Query, 'low' | 'high'>;

/** What lies between two shapes. Any loudness does, where the example has none. */
function bandOf(example: Int8Array, other: Int8Array): Band {
  const low = example.map((value, at) => Math.min(value, other[at]));
  const high = example.map((value, at) => Math.max(value, other[at]));
  if (example.subarray(LOUDNESS_OFFSET).some((value) => value !== 0)) return { low, high };
  return { low: low.fill(-128, LOUDNESS_OFFSET), high: high.fill(127, LOUDNESS_OFFSET) };
}

/** The contours of one level, ready for search. It never changes. */
export class ContourIndex {
  private readonly rows: NearestRows;
  /** The first row of each table. */
  private readonly offsets: number[] = [];

  /** @param vectors `packedVectors` of the tables' codes, in one piece or several. */
  constructor(
    readonly tables: readonly ContourTable[],
    private readonly embedding: Embedding,
    vectors: readonly Int8Array[],
  ) {
    let rowCount = 0;
    for (const table of tables) {
      this.offsets.push(rowCount);
      rowCount += table.codes.length;
    }
    this.rows = new NearestRows(rowCount, [SHAPE_BYTES, vectorLayout(embedding).bytes]);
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
    const scales = [SHAPE_SCALE, vectorLayout(this.embedding).scale];
    const scaled = ([0, 1] as const).flatMap((part) =>
      Array.from(
        this.rows.part(part, row),
        (value) => (value / scales[part]) * Math.sqrt(WEIGHTS[measure][part]),
      ),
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
    const query = { ...band, vector: packedVectors(this.embedding, [example.code]) };
    return this.rows.nearest(query, this.weights(measure), count, accepts).map(({ row, distance }) => ({
      ...this.contour(row),
      distance,
      // For unit vectors, half the squared distance is one minus the cosine.
      similarity: measure === 'embedding' ? Math.max(-1, 1 - distance / 2) : 1 / (1 + distance),
    }));
  }

  private weights(measure: Measure): Pair<number> {
    const [shape, vector] = WEIGHTS[measure];
    return [shape / SHAPE_SCALE, vector / vectorLayout(this.embedding).scale ** 2];
  }

  private locate(row: number): [table: ContourTable, row: number] {
    const at = firstWhere(this.offsets.length, (index) => this.offsets[index] > row) - 1;
    return [this.tables[at], row - this.offsets[at]];
  }
}
