import { clamp } from '../../base/numbers';
import type { Embedding } from './model';
import { contourVector } from './vectors';

/** How contours are stored for search: unit vectors in whole numbers within ±63, padded to 16 bytes. */
export function vectorLayout({ dimensions }: Embedding): { bytes: number; scale: number } {
  // A unit vector's values are about 1/√dimensions, and 63 is then 3.7 times that.
  return { bytes: Math.ceil(dimensions / 16) * 16, scale: Math.max(63, 17 * Math.sqrt(dimensions)) };
}

/** One row for each code. */
export function packedVectors(embedding: Embedding, codes: readonly string[]): Int8Array {
  const { bytes, scale } = vectorLayout(embedding);
  const rows = new Int8Array(codes.length * bytes);
  const firstOffsetOf = new Map<string, number>();
  codes.forEach((code, row) => {
    const first = firstOffsetOf.get(code);
    if (first === undefined) {
      firstOffsetOf.set(code, row * bytes);
      rows.set(
        contourVector(embedding, code).map((value) => clamp(Math.round(value * scale), -63, 63)),
        row * bytes,
      );
    } else {
      rows.copyWithin(row * bytes, first, first + bytes);
    }
  });
  return rows;
}
