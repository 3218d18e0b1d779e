import { firstWhere } from '../../base/numbers';
import nearestKernel from '../../kernels/generated/nearest';
import { Kernel } from '../../kernels/load';

interface Exports {
  setRows(first: number, firstBytes: number, second: number, secondBytes: number): void;
  setQuery(row: number, firstWeight: number, secondWeight: number): void;
  nextWithin(from: number, to: number, bound: number): number;
  distanceFound(): number;
}

/** In a query, a value that is not compared. */
export const ANY_VALUE = -128;

export type Pair<T> = readonly [T, T];

export interface NearRow {
  readonly row: number;
  readonly distance: number;
}

/** Exact nearest-neighbour search over rows in two parts. Each part is a multiple of 16 bytes within ±63. */
export class NearestRows {
  private readonly kernel = new Kernel<Exports>(nearestKernel);
  private readonly addresses: number[];
  private readonly queryAddress: number;

  constructor(
    readonly rowCount: number,
    private readonly widths: Pair<number>,
  ) {
    this.addresses = widths.map((width) => this.kernel.reserve(rowCount * width));
    this.queryAddress = this.kernel.reserve(widths[0] + widths[1]);
    this.kernel.exports.setRows(this.addresses[0], widths[0], this.addresses[1], widths[1]);
  }

  /** A view of one part of some rows, to fill or to read. */
  part(part: 0 | 1, row: number, count = 1): Int8Array {
    const width = this.widths[part];
    const { buffer, byteOffset, length } = this.kernel.bytes(
      this.addresses[part] + row * width,
      count * width,
    );
    return new Int8Array(buffer, byteOffset, length);
  }

  /**
   * The nearest rows first; of equals, the earlier. The distance is the weighted sum of the parts' squared distances.
   * @param accepts Asked only about rows that are near enough.
   */
  nearest(
    query: Pair<Int8Array>,
    weights: Pair<number>,
    count: number,
    accepts: (row: number) => boolean,
  ): NearRow[] {
    const { setQuery, nextWithin, distanceFound } = this.kernel.exports;
    this.kernel.bytes(this.queryAddress, this.widths[0]).set(query[0]);
    this.kernel.bytes(this.queryAddress + this.widths[0], this.widths[1]).set(query[1]);
    setQuery(this.queryAddress, ...weights);

    const best: NearRow[] = [];
    let bound = Infinity;
    for (let row = 0; (row = nextWithin(row, this.rowCount, bound)) < this.rowCount; row++) {
      const distance = distanceFound();
      if (!accepts(row)) continue;
      best.splice(
        firstWhere(best.length, (rank) => best[rank].distance > distance),
        0,
        { row, distance },
      );
      if (best.length > count) best.pop();
      if (best.length === count) bound = best[count - 1].distance;
    }
    return best;
  }
}
