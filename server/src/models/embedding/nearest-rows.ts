import { firstWhere } from '../../base/numbers';
import nearestKernel from '../../kernels/generated/nearest';
import { Kernel } from '../../kernels/load';

interface Exports {
  setRows(first: number, firstBytes: number, second: number, secondBytes: number): void;
  setQuery(row: number, firstWeight: number, secondWeight: number, from: number, to: number): void;
  nextWithin(from: number, to: number, bound: number): number;
  distanceFound(): number;
}

export type Pair<T> = readonly [T, T];

/** A row's first part is as far as it lies outside a band; its second, as its squared distance from a vector. */
export interface Query {
  readonly low: Int8Array;
  readonly high: Int8Array;
  readonly vector: Int8Array;
  /** The bytes of the second part that count, from and to a multiple of 16. By default, all. */
  readonly compared?: Pair<number>;
}

interface NearRow {
  readonly row: number;
  readonly distance: number;
}

/** Exact nearest-neighbour search over rows in two parts. Each is a multiple of 16 bytes, the second within ±63. */
export class NearestRows {
  private readonly kernel = new Kernel<Exports>(nearestKernel);
  private readonly addresses: number[];
  private readonly queryAddress: number;

  constructor(
    readonly rowCount: number,
    private readonly widths: Pair<number>,
  ) {
    this.addresses = widths.map((width) => this.kernel.reserve(rowCount * width));
    this.queryAddress = this.kernel.reserve(2 * widths[0] + widths[1]);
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
   * The nearest rows first; of equals, the earlier. The distance is the weighted sum of the parts' distances.
   * @param accepts Asked only about rows that are near enough.
   */
  nearest(
    { low, high, vector, compared = [0, vector.length] }: Query,
    weights: Pair<number>,
    count: number,
    accepts: (row: number) => boolean,
  ): NearRow[] {
    const { setQuery, nextWithin, distanceFound } = this.kernel.exports;
    [low, high, vector].forEach((values, at) =>
      this.kernel.bytes(this.queryAddress + at * this.widths[0], values.length).set(values),
    );
    setQuery(this.queryAddress, ...weights, ...compared);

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
