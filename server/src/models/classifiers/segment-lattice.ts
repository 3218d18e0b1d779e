import { zeros } from '../../base/numbers';

/** Segments of this length and longer share one score. */
export const LONG_SEGMENT = 7;

/**
 * The scores of every way to cut a run of places into segments. Class 0 continues a segment; any other class ends it.
 * The run starts a segment, and its last place ends one whatever its class.
 */
export interface Lattice {
  readonly length: number;
  readonly classCount: number;
  /** `classCount` log scores for each place. */
  readonly places: readonly number[];
  /** For each place, the log scores of the segments of length 1 to LONG_SEGMENT that end there. */
  readonly segments: readonly number[];
}

/** Probabilities, laid out as in a Lattice. */
interface Marginals {
  readonly places: readonly number[];
  readonly segments: readonly number[];
}

/** Keeps products of scores well inside a double's range. */
const MAX_SCORE = 60;
const exp = (score: number): number => Math.exp(Math.max(-MAX_SCORE, Math.min(MAX_SCORE, score)));

/** Forward-backward, whose state is the length of the open segment. Linear in the number of places. */
export function marginalsOf({ length, classCount, places, segments }: Lattice): Marginals {
  const classes = zeros(length * classCount);
  const spans = zeros(length * LONG_SEGMENT);
  const [forward, endings, scales] = [(length + 1) * LONG_SEGMENT, length, length].map(zeros);
  forward[0] = 1;
  for (let place = 0; place < length; place++) {
    const here = place * LONG_SEGMENT;
    const next = here + LONG_SEGMENT;
    const isLast = place === length - 1;
    for (let label = 0; label < classCount; label++) {
      const at = place * classCount + label;
      classes[at] = exp(places[at] - places[place * classCount]);
      if (label > 0 || isLast) endings[place] += classes[at];
    }
    for (let open = 0; open < LONG_SEGMENT; open++) {
      if (forward[here + open] === 0) continue;
      spans[here + open] = exp(segments[here + open]) * endings[place];
      forward[next] += forward[here + open] * spans[here + open];
      if (!isLast) forward[next + Math.min(open + 1, LONG_SEGMENT - 1)] += forward[here + open];
    }
    scales[place] = forward[next] + (isLast ? 0 : 1);
    for (let open = 0; open < LONG_SEGMENT; open++) forward[next + open] /= scales[place];
  }

  const backward = zeros(LONG_SEGMENT);
  backward[0] = 1;
  for (let place = length - 1; place >= 0; place--) {
    const here = place * LONG_SEGMENT;
    const afterEnd = backward[0];
    let [ended, continued] = [0, 0];
    for (let open = 0; open < LONG_SEGMENT; open++) {
      const ending = (spans[here + open] * afterEnd) / scales[place];
      const onwards = backward[Math.min(open + 1, LONG_SEGMENT - 1)] / scales[place];
      backward[open] = ending + onwards;
      spans[here + open] = forward[here + open] * ending;
      ended += spans[here + open];
      continued += forward[here + open] * onwards;
    }
    for (let label = 0; label < classCount; label++)
      classes[place * classCount + label] *= ended / endings[place];
    if (place < length - 1) classes[place * classCount] = continued;
  }
  return { places: classes, segments: spans };
}

/** For each place but the last, the log odds that a segment ends there, given the classes of all other places. */
export function cutLogOdds(
  { length, classCount, places, segments }: Lattice,
  given: ArrayLike<number>,
): number[] {
  const scoreOf = (before: number, last: number): number =>
    segments[last * LONG_SEGMENT + Math.min(last - before, LONG_SEGMENT) - 1];
  const result: number[] = [];
  let [previousEnd, nextEnd] = [-1, 0];
  for (let place = 0; place < length - 1; place++) {
    while (nextEnd < length - 1 && (nextEnd <= place || given[nextEnd] === 0)) nextEnd++;
    let odds = 0;
    for (let label = 1; label < classCount; label++)
      odds += exp(places[place * classCount + label] - places[place * classCount]);
    result.push(
      Math.log(odds) + scoreOf(previousEnd, place) + scoreOf(place, nextEnd) - scoreOf(previousEnd, nextEnd),
    );
    if (given[place] > 0) previousEnd = place;
  }
  return result;
}
