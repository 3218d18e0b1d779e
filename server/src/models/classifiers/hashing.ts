/** Folds a whole number into a feature's hash. The last shift spreads it over the low bits, which index a table. */
export function mix(hash: number, value: number): number {
  const mixed = Math.imul(hash ^ Math.imul(value + 1, 0x9e3779b1), 0x85ebca6b);
  return mixed ^ (mixed >>> 15);
}

/** Writes rows of hashed features. A feature's position in its row is part of its hash. */
export class FeatureRows {
  readonly hashes: Int32Array;
  private at = 0;

  constructor(
    rowCount: number,
    private readonly width: number,
  ) {
    this.hashes = new Int32Array(rowCount * width);
  }

  startRow(row: number): void {
    this.at = row * this.width;
  }

  /** Adds the feature that is the conjunction of up to four whole numbers. */
  add(first: number, second = 0, third = 0, fourth = 0): void {
    const template = mix(this.width, this.at % this.width);
    this.hashes[this.at++] = mix(mix(mix(mix(template, first), second), third), fourth);
  }
}
