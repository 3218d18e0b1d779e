import type { Random } from '../../base/random';

/** How a matrix lies in a kernel's memory: each row is padded with zeros to whole SIMD vectors. */
export class RowLayout {
  readonly floatsPerRow: number;
  readonly bytesPerRow: number;

  constructor(private readonly dimensions: number) {
    this.floatsPerRow = Math.ceil(dimensions / 4) * 4;
    this.bytesPerRow = this.floatsPerRow * Float32Array.BYTES_PER_ELEMENT;
  }

  /** Starting values, uniform within ±1/dimensions. */
  randomise(padded: Float32Array, random: Random): void {
    for (let row = 0; row < padded.length; row += this.floatsPerRow) {
      for (let column = 0; column < this.dimensions; column++) {
        padded[row + column] = (2 * random.next() - 1) / this.dimensions;
      }
    }
  }

  withoutPadding(padded: Float32Array): Float32Array {
    const rowCount = padded.length / this.floatsPerRow;
    const packed = new Float32Array(rowCount * this.dimensions);
    for (let row = 0; row < rowCount; row++) {
      const from = row * this.floatsPerRow;
      packed.set(padded.subarray(from, from + this.dimensions), row * this.dimensions);
    }
    return packed;
  }
}
