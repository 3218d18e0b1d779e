import { SHAPE_BYTES } from '../../melody/shape';
import { encode, ENCODED_BYTES, type Encoder } from '../../models/embedding/encoder';
import type { Embedding } from '../../models/embedding/model';
import { packedVectors, vectorLayout } from '../../models/embedding/packed-vectors';

/** What gives the contours of one level their two embeddings. */
export interface Embedders {
  /** The paper's, of a contour's letters. */
  readonly embedding: Embedding;
  /** Ours, of its shape. Contours that were drawn from codes have none. */
  readonly encoder?: Encoder;
}

/** A row for each contour: its learned vector, and then that of its letters. */
export function vectorsOf(
  { embedding, encoder }: Embedders,
  codes: readonly string[],
  shapes: Int8Array,
): Int8Array {
  const [ofLetters, { bytes }] = [packedVectors(embedding, codes), vectorLayout(embedding)];
  const rows = new Int8Array(codes.length * (ENCODED_BYTES + bytes));
  for (let row = 0, at = 0; row < codes.length; row++, at += ENCODED_BYTES + bytes) {
    if (encoder) encode(encoder, shapes.subarray(row * SHAPE_BYTES), rows.subarray(at));
    rows.set(ofLetters.subarray(row * bytes, (row + 1) * bytes), at + ENCODED_BYTES);
  }
  return rows;
}
