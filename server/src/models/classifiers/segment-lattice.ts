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
  readonly places: Float64Array;
  /** For each place, the log scores of the segments of length 1 to LONG_SEGMENT that end there. */
  readonly segments: Float64Array;
}

/** Probabilities, laid out as in a Lattice. */
export interface Marginals {
  readonly places: Float64Array;
  readonly segments: Float64Array;
}

/** Keeps products of scores well inside a double's range. */
const MAX_SCORE = 60;
const exp = (score: number): number => Math.exp(Math.max(-MAX_SCORE, Math.min(MAX_SCORE, score)));

/** Forward-backward, whose state is the length of the open segment. Linear in the number of places. */
export function marginalsOf({ length, classCount, places, segments }: Lattice): Marginals {
  const classes = new Float64Array(length * classCount);
  const spans = new Float64Array(length * LONG_SEGMENT);
  const forward = new Float64Array((length + 1) * LONG_SEGMENT);
  const [endings, scales] = [new Float64Array(length), new Float64Array(length)];
  forward[0] = 1;
  for (let place = 0; place < length; place++) {
    const [here, next, isLast] = [place * LONG_SEGMENT, (place + 1) * LONG_SEGMENT, place === length - 1];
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

  const backward = new Float64Array(LONG_SEGMENT);
  backward[0] = 1;
  for (let place = length - 1; place >= 0; place--) {
    const [here, afterEnd, isLast] = [place * LONG_SEGMENT, backward[0], place === length - 1];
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
    if (!isLast) classes[place * classCount] = continued;
  }
  return { places: classes, segments: spans };
}

/** Each place's class probabilities given the classes of all other places, laid out as `places`. */
export function conditionalsOf(
  { length, classCount, places, segments }: Lattice,
  given: ArrayLike<number>,
): Float64Array {
  const scoreOf = (before: number, last: number): number =>
    segments[last * LONG_SEGMENT + Math.min(last - before, LONG_SEGMENT) - 1];
  const result = new Float64Array(length * classCount);
  let [previousEnd, nextEnd] = [-1, 0];
  for (let place = 0; place < length; place++) {
    while (nextEnd < length - 1 && (nextEnd <= place || given[nextEnd] === 0)) nextEnd++;
    const gainOfCut =
      place === length - 1
        ? 0
        : scoreOf(previousEnd, place) + scoreOf(place, nextEnd) - scoreOf(previousEnd, nextEnd);
    const row = result.subarray(place * classCount, (place + 1) * classCount);
    let total = 0;
    for (let label = 0; label < classCount; label++) {
      const at = place * classCount;
      total += row[label] = label === 0 ? 1 : exp(places[at + label] - places[at] + gainOfCut);
    }
    for (let label = 0; label < classCount; label++) row[label] /= total;
    if (given[place] > 0) previousEnd = place;
  }
  return result;
}
