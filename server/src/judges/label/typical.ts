// Clear cases of each label, with which a flag is explained and drawn.
import { groupBy, thinned } from '../../base/collections';
import { deviation, mean, median, sum } from '../../base/numbers';
import { formatMs, stToHz, type TimeRange } from '../../base/units';
import type { Take } from '../../prosody/take';
import { mention } from '../../textgrid/spelling';
import type { Explanation, PitchPoint } from '../judge';
import type { Contour } from './contour';
import { soundingRange, TAIL_SEC } from './features';
import type { Observation } from './model';

export interface Case extends TimeRange {
  readonly path: string;
  readonly speaker: string;
  readonly place: readonly number[];
  /** Semitones from the speaker's mean, at `timesOf`. */
  readonly shape: readonly number[];
  /** A value for each of `cuesOf`. */
  readonly cues: readonly number[];
}

interface Cue {
  /** NaN where there is nothing to measure, as for the peak of a level contour. */
  measure(contour: Contour, place: TimeRange): number;
  /** A smaller difference between two labels is not worth naming. */
  readonly least: number;
  format(value: number): string;
  say(value: number): string;
}

const CASES_KEPT = 30;
/** A label's typical contour is that of its cases in the most similar places: a last accent is unlike a first. */
const CASES_COMPARED = 9;
const EXAMPLES_OFFERED = 2;
const [LEAD_SEC, POINT_LEAD_SEC] = [0.15, 0.3];
const LEAST_PEAK_ST = 2;
/** A longer item holds its whole contour. */
const LONGEST_WITH_TAIL_SEC = 0.6;

const semitones = (st: number): string => `${Math.abs(st).toFixed(1)} st`;
const signed = (value: number, unit: string): string =>
  `${value < -0.05 ? '−' : '+'}${Math.abs(value).toFixed(1)} ${unit}`;
const signedSt = (st: number): string => signed(st, 'st');
const tailOf = ({ start, end }: TimeRange): number => (end - start > LONGEST_WITH_TAIL_SEC ? 0 : TAIL_SEC);
const moves = (st: number): string =>
  Math.abs(st) < 0.3 ? 'is level' : `${st < 0 ? 'falls' : 'rises'} ${semitones(st)}`;
const moveOver = (contour: Contour, range: TimeRange, from: number, to: number): number => {
  const voicing = contour.voicing(range);
  return contour.stAt(voicing.timeAt(to)) - contour.stAt(voicing.timeAt(from));
};
const inSemitones = (measure: Cue['measure'], say: Cue['say']): Cue => ({
  measure,
  say,
  least: 1,
  format: signedSt,
});

const height = inSemitones(
  (contour, place) => contour.voicing(soundingRange(place)).st,
  (st) => `F0 is ${semitones(st)} ${st < 0 ? 'below' : 'above'} the speaker's mean`,
);
const span: Cue = {
  measure: (contour, place) => extremesAt(contour, place).spanSt,
  least: 1,
  format: semitones,
  say: (st) => `F0 spans ${semitones(st)}`,
};
const peakFrom = (origin: string): Cue => ({
  measure(contour, place) {
    const { spanSt, highTime } = extremesAt(contour, place);
    return spanSt < LEAST_PEAK_ST ? NaN : Math.round(100 * (highTime - place.start)) / 100;
  },
  least: 0.04,
  format: (sec) => `${sec < 0 ? '−' : '+'}${formatMs(Math.abs(sec))}`,
  say: (sec) => `F0 peaks ${formatMs(Math.abs(sec))} ${sec < 0 ? 'before' : 'after'} ${origin}`,
});
const loudness: Cue = {
  measure(contour, place) {
    const { voicedShare, db } = contour.voicing(soundingRange(place));
    return voicedShare > 0 ? db : NaN;
  },
  least: 3,
  format: (db) => signed(db, 'dB'),
  say: (db) => `it is ${Math.abs(db).toFixed(1)} dB ${db < 0 ? 'softer' : 'louder'} than the speaker's mean`,
};

function extremesAt(contour: Contour, place: TimeRange): { spanSt: number; highTime: number } {
  const range = soundingRange(place);
  const { highSt, lowSt, highTime } = contour.extremes(range.start, range.end + tailOf(range));
  return { spanSt: highSt - lowSt, highTime };
}

const INTERVAL_CUES: readonly Cue[] = [
  inSemitones(
    (contour, range) => moveOver(contour, range, 0.05, 0.95),
    (st) => `F0 ${moves(st)} across it`,
  ),
  inSemitones(
    (contour, range) => moveOver(contour, range, 0.05, 0.5),
    (st) => `F0 ${moves(st)} in its first half`,
  ),
  inSemitones(
    (contour, range) => moveOver(contour, range, 0.8, 1),
    (st) => `F0 ${moves(st)} at its end`,
  ),
  inSemitones(
    (contour, range) => (tailOf(range) ? contour.stAt(range.end + 0.15) - contour.voicing(range).st : NaN),
    (st) => `F0 ${moves(st)} by 150 ms after it`,
  ),
  inSemitones(
    (contour, range) =>
      tailOf(range) ? contour.voicing(range).st - contour.stAt(range.start - LEAD_SEC) : NaN,
    (st) => `F0 ${moves(st)} on the way into it`,
  ),
  height,
  span,
  peakFrom('its start'),
  {
    measure: (_contour, { start, end }) => end - start,
    least: 0.03,
    format: formatMs,
    say: (sec) => `it lasts ${formatMs(sec)}`,
  },
  loudness,
];

/** An edge tone's movement lies before its point, and an accent's on both sides. */
const POINT_CUES: readonly Cue[] = [
  ...[-POINT_LEAD_SEC, 0.2].map((sec) =>
    inSemitones(
      (contour, { start }) => Math.sign(sec) * (contour.stAt(start + sec) - contour.stAt(start)),
      (st) => `F0 ${moves(st)} in the ${formatMs(Math.abs(sec))} ${sec < 0 ? 'before' : 'after'} it`,
    ),
  ),
  height,
  peakFrom('it'),
  loudness,
];

const isPoint = ({ start, end }: TimeRange): boolean => start === end;
const cuesOf = (place: TimeRange): readonly Cue[] => (isPoint(place) ? POINT_CUES : INTERVAL_CUES);

function timesOf(place: TimeRange): number[] {
  const range = soundingRange(place);
  const between = (start: number, end: number, count: number): number[] =>
    Array.from({ length: count }, (_, at) => start + (at * (end - start)) / count);
  const tailSec = tailOf(range);
  return [
    ...between(place.start - (isPoint(place) ? POINT_LEAD_SEC : tailSec && LEAD_SEC), range.start, 6),
    ...between(range.start, range.end, 16),
    ...between(range.end, range.end + tailSec, 7),
  ];
}

export function caseOf({ path, speaker }: Take, contour: Contour, own: Observation): Case {
  return {
    path,
    speaker,
    start: own.start,
    end: own.end,
    place: own.measures.place,
    shape: timesOf(own).map((time) => contour.stAt(time)),
    cues: cuesOf(own).map((cue) => cue.measure(contour, own)),
  };
}

/** For each class, some of its uses from all over the corpus: those that were recognised, if there are enough. */
export function clearCases<T extends { given: number }>(
  uses: readonly T[],
  predicted: readonly number[],
  classCount: number,
): T[][] {
  const byClass = groupBy(uses.keys(), (at) => uses[at].given);
  return Array.from({ length: classCount }, (_, label) => {
    const all = byClass.get(label) ?? [];
    const recognised = all.filter((at) => predicted[at] === label);
    const chosen = recognised.length >= CASES_COMPARED ? recognised : all;
    return thinned(chosen, CASES_KEPT).map((at) => uses[at]);
  });
}

/** @param rivals The given label and the suggested one, each with its cases. */
export function compare(
  own: Case,
  meanSt: number,
  rivals: readonly { label: string; cases: readonly Case[] }[],
): Omit<Explanation, 'fix'> {
  const [given, suggested] = rivals.map(({ label }) => mention(label));
  const opening = `${given} sounds more like ${suggested}`;
  const distanceTo = (other: Case): number =>
    sum(own.place.map((value, at) => (value - other.place[at]) ** 2 || 0));
  const peers = rivals.map(({ cases }) =>
    cases
      .filter((other) => isPoint(other) === isPoint(own))
      .sort((a, b) => distanceTo(a) - distanceTo(b))
      .slice(0, CASES_COMPARED),
  );
  if (peers.some(({ length }) => length === 0)) return { reason: opening };

  const telling = cuesOf(own)
    .flatMap((cue, at) => {
      const values = peers.map((cases) => cases.map(({ cues }) => cues[at]).filter(Number.isFinite));
      if (values.some(({ length }, rival) => length < peers[rival].length / 2)) return [];
      const [usual, rival, value] = [...values.map(median), own.cues[at]];
      const gain = Math.abs(value - usual) - Math.abs(value - rival);
      const text = `${cue.say(value)} (typically ${cue.format(usual)} for ${given}, ${cue.format(rival)} for ${suggested})`;
      return gain >= cue.least ? [{ text, weight: gain / (cue.least + mean(values.map(deviation))) }] : [];
    })
    .sort((a, b) => b.weight - a.weight);

  const shapes = peers.map((cases) => own.shape.map((_, at) => median(cases.map(({ shape }) => shape[at]))));
  const [ofGiven, ofSuggested] = shapes.map((shape) =>
    timesOf(own).map((time, at): PitchPoint => ({ time, hz: stToHz(meanSt + shape[at]) })),
  );
  const [givenExamples, suggestedExamples] = peers.map((cases, rival) => {
    const oddness = ({ shape, speaker }: Case): number =>
      deviation(shape.map((st, at) => st - shapes[rival][at])) + Number(speaker !== own.speaker);
    return cases
      .toSorted((a, b) => oddness(a) - oddness(b))
      .slice(0, EXAMPLES_OFFERED)
      .map(({ path, ...place }) => ({
        path,
        start: Math.max(0, timesOf(place)[0]),
        end: timesOf(place).at(-1) ?? place.end,
      }));
  });
  return {
    reason:
      telling.length > 0
        ? `${opening}: ${telling
            .slice(0, 2)
            .map(({ text }) => text)
            .join(', and ')}`
        : `${given} is unusual for this contour in this place, where ${suggested} is usual: ${cuesOf(own)[0].say(own.cues[0])}`,
    patterns: { given: ofGiven, suggested: ofSuggested },
    examples: { given: givenExamples, suggested: suggestedExamples },
  };
}
