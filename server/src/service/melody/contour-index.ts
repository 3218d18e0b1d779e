import type { Measure } from '../../base/config';
import { firstWhere } from '../../base/numbers';
import { LOUDNESS_OFFSET, SHAPE_BYTES, SHAPE_SCALE } from '../../melody/shape';
import { packedVectors, vectorLayout } from '../../models/embedding/contour-vector';
import type { Embedding } from '../../models/embedding/model';
import { ANY_VALUE, NearestRows, type Pair } from '../../models/embedding/nearest-rows';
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

/** The weights of the squared distances between shapes and between unit embedding vectors. */
const WEIGHTS: Record<Measure, Pair<number>> = {
  combined: [1 / SHAPE_BYTES, 0.1],
  contour: [1 / SHAPE_BYTES, 0],
  // Many contours have the same code, and the shape only puts those in order.
  embedding: [1e-6 / SHAPE_BYTES, 1],
};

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

  /** A contour as a point in the space where the measure is Euclidean distance. */
  point(row: number, measure: Measure): Float32Array {
    const scaled = this.weights(measure).flatMap((weight, part) =>
      Array.from(this.rows.part(part === 0 ? 0 : 1, row), (value) => value * Math.sqrt(weight)),
    );
    return Float32Array.from(scaled);
  }

  /**
   * The contours most like an example, other than those that overlap it in its own file.
   * @param isStale Says which files to leave out.
   */
  nearest(
    example: Contour,
    measure: Measure,
    count: number,
    isStale?: (path: string) => boolean,
  ): Neighbour[] {
    if (example.code === '') return [];
    const accepts = (row: number): boolean => {
      const [{ path, speaker, codes, starts, ends }, at] = this.locate(row);
      const isSelf =
        path === example.path &&
        speaker === example.speaker &&
        starts[at] < example.end &&
        ends[at] > example.start;
      return codes[at] !== '' && !isSelf && !isStale?.(path);
    };
    const hasLoudness = example.shape.subarray(LOUDNESS_OFFSET).some((value) => value !== 0);
    const shape = hasLoudness ? example.shape : example.shape.slice().fill(ANY_VALUE, LOUDNESS_OFFSET);
    const query = [shape, packedVectors(this.embedding, [example.code])] as const;
    return this.rows.nearest(query, this.weights(measure), count, accepts).map(({ row, distance }) => ({
      ...this.contour(row),
      distance,
      // For unit vectors, half the squared distance is one minus the cosine.
      similarity: measure === 'embedding' ? Math.max(-1, 1 - distance / 2) : 1 / (1 + distance),
    }));
  }

  private weights(measure: Measure): Pair<number> {
    const [shape, vector] = WEIGHTS[measure];
    return [shape / SHAPE_SCALE ** 2, vector / vectorLayout(this.embedding).scale ** 2];
  }

  private locate(row: number): [table: ContourTable, row: number] {
    const at = firstWhere(this.offsets.length, (index) => this.offsets[index] > row) - 1;
    return [this.tables[at], row - this.offsets[at]];
  }
}
