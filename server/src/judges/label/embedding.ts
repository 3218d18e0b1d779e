// Melody embeddings as evidence: a vector for the melody code of each place.
import type { Cancellation } from '../../base/cancel';
import { derived, getOrAdd } from '../../base/collections';
import type { Embedding } from '../../models/embedding/model';
import { trainEmbedding } from '../../models/embedding/train';
import { contourVector } from '../../models/embedding/vectors';
import { joinRows } from '../features';

/** The paper's sizes are for a million slopes. On a tier's few thousand, these do as well in a fifth of the time. */
const OPTIONS = { dimensions: 16, longestSegment: 3, segmentations: 5, epochs: 3, minCount: 3 };
const FEWEST_CODES = 150;

/** It reads no label, so all folds share it. */
export function embeddingOf(codes: readonly string[], cancellation: Cancellation): Embedding | undefined {
  const heard = codes.filter((code) => code !== '');
  return heard.length < FEWEST_CODES ? undefined : trainEmbedding(heard, OPTIONS, cancellation);
}

const knownVectors = derived<Embedding, Map<string, Float32Array>>(() => new Map());

export function vectorsOf(embedding: Embedding, codes: readonly string[]): Float32Array {
  const known = knownVectors(embedding);
  return joinRows(codes.map((code) => getOrAdd(known, code, () => contourVector(embedding, code))));
}
