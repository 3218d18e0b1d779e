import { clamp, deviation, mean, median } from '../../base/numbers';
import { hzToSt, type TimeRange } from '../../base/units';
import { codeOf } from '../../melody/code';
import type { Melody } from '../../melody/melody';
import { bridgeGaps, measuredFrames } from '../../melody/stylise';
import { windowOf } from '../../melody/units';
import { FRAME_STEP_SEC, frameAt, frameTime } from '../../signal/acoustics';
import { type ProsodicMeasures, prosodicMeasures } from './prosodic-measures';

/** The F0 of one stretch. What cannot be measured is NaN. */
export interface Measures {
  readonly code: string;
  /** The share of its frames that have a trusted F0. */
  readonly voiced: number;
  readonly meanHz: number;
  readonly medianHz: number;
  readonly minHz: number;
  readonly maxHz: number;
  readonly minTime: number;
  readonly maxTime: number;
  readonly meanSt: number;
  readonly deviationSt: number;
  readonly slopeStPerSec: number;
  /** The mean F0 as tracked, over the mean once octave errors and creak are removed. */
  readonly cleaningRatio: number;
  /** The smoothed contour at each of `stepTimes`, in semitones. */
  readonly curveSt: readonly number[];
  readonly prosody?: ProsodicMeasures;
}

export interface Sampling {
  readonly points: number;
  /** Bridges pauses and holds the first and last F0 out to the edges, for tools that cannot take gaps. */
  readonly fillsGaps?: boolean;
  readonly withProsody?: boolean;
}

/** Even steps that leave out the two edges, where F0 belongs as much to the neighbours. */
export function stepTimes({ start, end }: TimeRange, points: number): number[] {
  return Array.from({ length: points }, (_, point) => start + ((end - start) * (point + 1)) / (points + 1));
}

export function rangeSt({ minHz, maxHz }: Measures): number {
  return hzToSt(maxHz) - hzToSt(minHz);
}

export function measure(melody: Melody, item: TimeRange, sampling: Sampling): Measures {
  const { hz } = melody.pitch;
  // A point's F0 is that of the nearest frame, and its contour that of its window.
  const reachSec = item.start === item.end ? FRAME_STEP_SEC / 2 : 0;
  const range = { start: item.start - reachSec, end: item.end + reachSec };
  const [from, to] = [frameAt(range.start, hz.length), frameAt(range.end, hz.length)];
  const tracked: number[] = [];
  const trusted: number[] = [];
  const times: number[] = [];
  let [minHz, maxHz, minTime, maxTime] = [NaN, NaN, NaN, NaN];
  for (let frame = from; frame < to; frame++) {
    const value = hz[frame];
    if (value > 0) tracked.push(value);
    if (!melody.contour.isMeasured[frame]) continue;
    trusted.push(value);
    times.push(frameTime(frame));
    if (!(value >= minHz)) [minHz, minTime] = [value, frameTime(frame)];
    if (!(value <= maxHz)) [maxHz, maxTime] = [value, frameTime(frame)];
  }
  const semitones = trusted.map(hzToSt);
  return {
    code: codeOf(melody.slopes(windowOf(item))),
    voiced: trusted.length / (to - from),
    meanHz: mean(trusted),
    medianHz: median(trusted),
    minHz,
    maxHz,
    minTime,
    maxTime,
    meanSt: mean(semitones),
    deviationSt: trusted.length > 1 ? deviation(semitones) : NaN,
    slopeStPerSec: slopeOf(times, semitones),
    cleaningRatio: mean(tracked) / mean(trusted),
    curveSt: curveOf(melody, windowOf(item), sampling),
    prosody: sampling.withProsody
      ? prosodicMeasures(melody.take, { from, to }, { minTime, maxTime })
      : undefined,
  };
}

/** By least squares. */
function slopeOf(times: readonly number[], values: readonly number[]): number {
  const centre = mean(times);
  return (
    mean(times.map((time, at) => (time - centre) * values[at])) /
    mean(times.map((time) => (time - centre) ** 2))
  );
}

function curveOf({ contour }: Melody, range: TimeRange, { points, fillsGaps }: Sampling): number[] {
  const { from, to } = measuredFrames(contour, range);
  if (from === to) return new Array<number>(points).fill(NaN);
  const st = contour.st.slice(from, to);
  if (fillsGaps) bridgeGaps(st, Infinity);
  return stepTimes(range, points).map((time) => {
    const exact = (time - frameTime(from)) / FRAME_STEP_SEC;
    const position = clamp(exact, 0, st.length - 1);
    if (!fillsGaps && Math.abs(exact - position) > 0.5 + 1e-6) return NaN;
    const before = st[Math.floor(position)];
    return before + (st[Math.ceil(position)] - before) * (position % 1);
  });
}
