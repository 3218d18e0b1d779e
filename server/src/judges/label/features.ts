// What is measured at a label. Nothing here reads a label's text, a word's, or any tier but those of the speech.
import { firstWhere } from '../../base/numbers';
import { overlapping, type TimeRange } from '../../base/units';
import type { Slope } from '../../melody/code';
import { CONTEXT_OFFSET, STEPS_OFFSET } from '../../melody/shape';
import { middleOf } from '../../prosody/draft';
import type { Speech } from '../../prosody/speech';
import type { Take } from '../../prosody/take';
import type { Contour } from './contour';

/** A place on a tier, with the places before and after it. */
interface Place extends TimeRange {
  readonly previous?: TimeRange;
  readonly next?: TimeRange;
}

/** Named runs of numbers. A run whose meaning changes needs a new name, as stored models find them by name. */
export type Measures = Readonly<Record<string, readonly number[]>>;

/** A point stands for so much sound on each side. */
export const POINT_REACH_SEC = 0.08;
/** An accent's peak often lies after its syllable, by up to this much. */
export const TAIL_SEC = 0.35;
const BEFORE_SEC = [0.3, 0.2, 0.1, 0.05];
const AFTER_SEC = [0.04, 0.08, 0.13, 0.2, 0.3, 0.45];
const AROUND_CENTRE_SEC = [-0.2, -0.12, -0.06, -0.03, 0.03, 0.06, 0.1, 0.15, 0.2, 0.3];
const BEFORE_END_SEC = [0.03, 0.06, 0.1, 0.15, 0.22, 0.3];
/** The F0 this near is the utterance's. A neighbour that is further off is in another. */
const UTTERANCE_REACH_SEC = 1.5;
const PAUSE_SEC = 0.15;
const MOST_SYLLABLES = 4;

const shares = (count: number, margin: number): number[] =>
  Array.from({ length: count }, (_, at) => margin + (at * (1 - 2 * margin)) / (count - 1));
const [EVEN_SHARES, SONORITY_SHARES, WORD_SHARES] = [shares(9, 0), shares(10, 0.05), shares(7, 0.02)];

/** Whether F0 moves matters more than how far, so semitones are compressed. */
const compress = (st: number): number => (st < 0 ? -Math.log(1 - st) : Math.log(1 + st));
const logTime = (sec: number): number => Math.log(Math.max(0, sec) + 0.05);
const stepsOf = (values: readonly number[]): number[] =>
  values.slice(1).map((value, at) => compress(2 * (value - values[at])));

export function soundingRange({ start, end }: TimeRange): TimeRange {
  return start < end ? { start, end } : { start: start - POINT_REACH_SEC, end: end + POINT_REACH_SEC };
}

/** For places in time order. */
export function withNeighbours(places: readonly TimeRange[]): Place[] {
  const near = (other: TimeRange | undefined, { start, end }: TimeRange): TimeRange | undefined =>
    other && Math.max(other.start - end, start - other.end) < UTTERANCE_REACH_SEC ? other : undefined;
  return places.map((own, at) => ({
    start: own.start,
    end: own.end,
    previous: near(places[at - 1], own),
    next: near(places[at + 1], own),
  }));
}

export function measure(
  { speech, voice }: Take,
  contour: Contour,
  place: Place,
  slopes: readonly Slope[],
): Measures {
  const range = soundingRange(place);
  const { start, end } = range;
  const own = contour.voicing(range);
  const deviationSt = voice?.deviationSt ?? NaN;
  const relative = (st: number): number => compress(st - own.st);
  const [first, centre, last] = [own.timeAt(0), own.timeAt(0.5), own.timeAt(1)];

  const times = [
    ...BEFORE_SEC.map((sec) => start - sec),
    ...EVEN_SHARES.map((share) => first + share * (last - first)),
    ...AFTER_SEC.map((sec) => end + sec),
  ];
  const byTime = times.map((time) => contour.stAt(time));
  const bySonority = SONORITY_SHARES.map((share) => contour.stAt(own.timeAt(share)));
  const extremes = (from: number, to: number): number[] => {
    const found = contour.extremes(from, to);
    const shareOf = (time: number): number => (time - from) / Math.max(0.01, to - from);
    return [
      relative(found.highSt),
      relative(found.lowSt),
      found.highSt / deviationSt,
      found.lowSt / deviationSt,
      compress(found.riseSt),
      compress(found.fallSt),
      shareOf(found.highTime),
      shareOf(found.lowTime),
      found.highCentre - centre,
    ];
  };
  const before = place.previous && place.previous.end < start ? place.previous.end : start - 0.3;
  const after = place.next && place.next.start > end ? place.next.start : end + 0.5;
  const around = contour.extremes(start - UTTERANCE_REACH_SEC, end + UTTERANCE_REACH_SEC);

  return {
    level: byTime.map(relative),
    steps: stepsOf(byTime),
    levelBySonority: bySonority.map(relative),
    stepsBySonority: stepsOf(bySonority),
    aroundCentre: AROUND_CENTRE_SEC.map((sec) => relative(contour.stAt(centre + sec))),
    ending: [
      ...BEFORE_END_SEC.map((sec) => compress(contour.stAt(last) - contour.stAt(last - sec))),
      contour.stAt(last) / deviationSt,
      logTime(end - last),
    ],
    extremesWithin: extremes(first, last),
    extremesWithTail: extremes(first, Math.min(after, end + TAIL_SEC)),
    extremesBefore: extremes(before, first),
    extremesAfter: extremes(last, after),
    register: [
      own.st / deviationSt,
      relative(around.highSt),
      relative(around.lowSt),
      ...[place.previous, place.next].map((other) => (other ? relative(contour.stAt(middleOf(other))) : 0)),
    ],
    melodyCode: slopeMeasures(slopes),
    words: wordMeasures(speech, contour, range, own.st),
    loudness: [
      ...times.filter((_, at) => at % 2 === 0).map((time) => contour.dbAt(time)),
      own.db,
      own.voicedShare,
    ],
    shape: [...contour.shape(range).subarray(STEPS_OFFSET, CONTEXT_OFFSET)],
    vowelLoudness: contour.vowelLoudness(range, 5),
    place: placeMeasures(speech, place),
  };
}

/** The first and the last movements of the melody code, which do not depend on how the contour is stretched in time. */
function slopeMeasures(slopes: readonly Slope[]): number[] {
  const moves = slopes.filter(({ rangeSt }) => Math.abs(rangeSt) >= 1);
  return [
    ...[0, 1, 2, -1, -2, -3, -4].map((at) => compress(moves.at(at)?.rangeSt ?? 0)),
    Math.min(6, moves.length),
  ];
}

/** The shapes of the first word, of those between and of the last, on which a tune's accents and edge tones lie. */
function wordMeasures(
  { words, syllables }: Speech,
  contour: Contour,
  range: TimeRange,
  levelSt: number,
): number[] {
  const inside = overlapping<TimeRange>(words.length > 0 ? words : syllables, {
    start: range.start + 0.01,
    end: range.end - 0.01,
  });
  const [first = range, last = range] = [inside.at(0), inside.at(-1)];
  return [first, inside.length > 2 ? { start: first.end, end: last.start } : range, last].flatMap((part) => {
    const voicing = contour.voicing(part);
    const st = WORD_SHARES.map((share) => contour.stAt(voicing.timeAt(share)));
    const [high, low, onset, offset] = [Math.max(...st), Math.min(...st), st[0], st[st.length - 1]];
    const spans = [voicing.st - levelSt, high - onset, high - offset, onset - low, offset - low];
    return [
      ...stepsOf(st),
      ...spans.map(compress),
      logTime(part.end - part.start),
      voicing.db,
      voicing.voicedShare,
    ];
  });
}

/** Its length, and where it lies among its neighbours, the edges of words and syllables, and the pauses. */
export function placeMeasures({ words, syllables }: Speech, { start, end, previous, next }: Place): number[] {
  const units: readonly TimeRange[] = syllables.length > 0 ? syllables : words;
  const towardsPause = (from: number, step: 1 | -1, time: number): number[] => {
    let [count, edge] = [0, time];
    for (let at = from; count < MOST_SYLLABLES && at >= 0 && at < units.length; at += step, count++) {
      if ((step > 0 ? units[at].start - edge : edge - units[at].end) >= PAUSE_SEC) break;
      edge = step > 0 ? units[at].end : units[at].start;
    }
    return units.length > 0 ? [count, logTime(Math.abs(edge - time)), Number(count === 0)] : [NaN, NaN, NaN];
  };
  const toEdge = (among: readonly TimeRange[], edge: 'start' | 'end', time: number): number => {
    const after = firstWhere(among.length, (index) => among[index][edge] >= time);
    const distances = among
      .slice(Math.max(0, after - 1), after + 1)
      .map((unit) => Math.abs(unit[edge] - time));
    return distances.length > 0 ? logTime(Math.min(...distances)) : NaN;
  };
  const firstAfter = (time: number): number =>
    firstWhere(units.length, (index) => middleOf(units[index]) > time);
  return [
    logTime(end - start),
    Number(!previous),
    Number(!next),
    previous ? logTime(start - previous.end) : NaN,
    next ? logTime(next.start - end) : NaN,
    ...towardsPause(firstAfter(start) - 1, -1, start),
    ...towardsPause(firstAfter(end), 1, end),
    toEdge(words, 'start', start),
    toEdge(words, 'end', end),
    toEdge(units, 'end', end),
  ];
}

/** The runs that a model reads, with their lengths. */
export type Layout = readonly (readonly [name: string, length: number])[];

export function layoutOf(measures: Measures): Layout {
  return Object.entries(measures).map(([name, { length }]) => [name, length]);
}

/** What is lacking is NaN. */
export function rowsIn(layout: Layout, all: readonly Measures[]): Float32Array {
  const width = layout.reduce((total, [, length]) => total + length, 0);
  const rows = new Float32Array(all.length * width).fill(NaN);
  let at = 0;
  for (const measures of all) {
    for (const [name, length] of layout) {
      const values = measures[name] as readonly number[] | undefined;
      if (values?.length === length) for (let own = 0; own < length; own++) rows[at + own] = values[own];
      at += length;
    }
  }
  return rows;
}
