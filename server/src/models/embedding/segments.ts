import { vectorAt, type Embedding } from './model';
import { dot, normalise } from './vectors';

interface FrequentSegment {
  readonly segment: string;
  readonly count: number;
  /** The nearest comes first. */
  readonly neighbours: readonly { readonly segment: string; readonly cosine: number }[];
}

/** A vector that was trained on fewer tokens than this is still mostly its random start. */
const LEAST_NEIGHBOUR_COUNT = 5;

/** The most frequent segments, each with those whose vectors are nearest (melody paper, 4.1). */
export function frequentSegments(
  embedding: Embedding,
  count: number,
  neighbourCount: number,
): FrequentSegment[] {
  const { segments, counts } = embedding;
  const rows = [...segments.keys()].filter(
    (row) => row <= neighbourCount || counts[row] >= LEAST_NEIGHBOUR_COUNT,
  );
  const units = rows.map((row) => normalise(vectorAt(embedding, row).slice()));
  return rows.slice(0, count).map((row) => ({
    segment: segments[row],
    count: counts[row],
    neighbours: rows
      .filter((other) => other !== row)
      .map((other) => ({ segment: segments[other], cosine: dot(units[row], units[other]) }))
      .sort((a, b) => b.cosine - a.cosine)
      .slice(0, neighbourCount),
  }));
}
