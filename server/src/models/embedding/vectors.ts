import { derived } from '../../base/collections';
import { LETTERS, letterSt, lettersOf } from '../../melody/letters';
import { vectorAt, type Embedding } from './model';

interface Vocabulary {
  readonly rowOf: Map<string, number>;
  readonly longest: number;
  /** For each of the 53 letters, the nearest in semitones that the model knows. */
  readonly standIns: Map<string, string>;
  /** The direction of the mean token, as a unit vector. */
  readonly common: Float32Array;
}

/**
 * The position embedding of each slope: the sum of the vectors of all known segments that cover it
 * (Schütze 2017). A letter that the model never saw counts as the nearest one that it did.
 */
export function positionEmbeddings(embedding: Embedding, code: string): Float32Array[] {
  const letters = lettersOf(code);
  const positions = Array.from(letters, () => new Float32Array(embedding.dimensions));
  forEachSegment(embedding, letters, (from, to, vector) => {
    for (let position = from; position < to; position++) addInto(positions[position], vector);
  });
  return positions;
}

/**
 * A contour of any length as one unit vector: the sum of its position embeddings. Our choices: larger and later
 * slopes weigh more, and the direction that all vectors share is taken out, or every cosine would be near 1.
 */
export function contourVector(embedding: Embedding, code: string): Float32Array {
  const letters = lettersOf(code);
  const weightBefore = [0];
  for (let at = 0; at < letters.length; at++) {
    weightBefore.push(weightBefore[at] + (1 + Math.abs(letterSt(letters[at]))) * (at + 1) ** 2);
  }
  const total = new Float32Array(embedding.dimensions);
  forEachSegment(embedding, letters, (from, to, vector) =>
    addInto(total, vector, weightBefore[to] - weightBefore[from]),
  );
  const { common } = vocabularyOf(embedding);
  addInto(total, common, -dot(total, common));
  return normalise(total);
}

/**
 * The paper's ProsVec (4.2): the sum of a word's segments that contain its largest rise-fall or fall-rise.
 * Our choices: a level may lie between the two, and a word with no such turn uses its largest slope.
 */
export function prosVec(embedding: Embedding, wordCode: string): Float32Array {
  const letters = lettersOf(wordCode);
  const core = largestTurn(Array.from(letters, letterSt));
  const total = new Float32Array(embedding.dimensions);
  let found = 0;
  forEachSegment(embedding, letters, (from, to, vector) => {
    if (from > core.from || to < core.to) return;
    addInto(total, vector);
    found++;
  });
  if (found > 0) return total;
  // The model has never seen this turn, but it knows the slopes.
  for (const position of positionEmbeddings(embedding, letters).slice(core.from, core.to)) {
    addInto(total, position);
  }
  return total;
}

function addInto(total: Float32Array, vector: Float32Array, weight = 1): void {
  for (let i = 0; i < total.length; i++) total[i] += weight * vector[i];
}

export function dot(one: Float32Array, other: Float32Array): number {
  let total = 0;
  for (let i = 0; i < one.length; i++) total += one[i] * other[i];
  return total;
}

/** Scales in place to length 1. A zero vector stays as it is. */
export function normalise(vector: Float32Array): Float32Array {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  for (let i = 0; i < vector.length; i++) vector[i] /= length;
  return vector;
}

function largestTurn(slopesSt: readonly number[]): { from: number; to: number } {
  let best = { from: 0, to: 1, isTurn: false, sizeSt: 0 };
  let previous = -1;
  slopesSt.forEach((st, position) => {
    if (st === 0) return;
    const isTurn = previous >= 0 && slopesSt[previous] * st < 0;
    const sizeSt = Math.abs(st) + (isTurn ? Math.abs(slopesSt[previous]) : 0);
    if (isTurn === best.isTurn ? sizeSt > best.sizeSt : isTurn) {
      best = { from: isTurn ? previous : position, to: position + 1, isTurn, sizeSt };
    }
    previous = position;
  });
  return best;
}

function forEachSegment(
  embedding: Embedding,
  letters: string,
  visit: (from: number, to: number, vector: Float32Array) => void,
): void {
  const { rowOf, longest, standIns } = vocabularyOf(embedding);
  let known = '';
  for (const letter of letters) known += standIns.get(letter);
  for (let from = 0; from < known.length; from++) {
    for (let to = from + 1; to <= Math.min(known.length, from + longest); to++) {
      const row = rowOf.get(known.slice(from, to));
      if (row !== undefined) visit(from, to, vectorAt(embedding, row));
    }
  }
}

const vocabularyOf = derived((embedding: Embedding): Vocabulary => {
  const { segments } = embedding;
  const singles = segments.filter((segment) => segment.length === 1);
  const standInFor = (letter: string): string => {
    const distance = (other: string): number => Math.abs(letterSt(other) - letterSt(letter));
    return singles.toSorted((a, b) => distance(a) - distance(b))[0] ?? letter;
  };
  const common = new Float32Array(embedding.dimensions);
  embedding.counts.forEach((count, row) => addInto(common, vectorAt(embedding, row), count));
  return {
    common: normalise(common),
    rowOf: new Map(segments.map((segment, row) => [segment, row])),
    longest: segments.reduce((longest, segment) => Math.max(longest, segment.length), 0),
    standIns: new Map(Array.from(LETTERS, (letter) => [letter, standInFor(letter)])),
  };
});
