import { UserError } from '../base/errors';
import { BinaryReader, isBinary } from './binary-reader';
import { decodeText } from './encoding';
import { refuseIfTooLarge } from './file';
import { lineNumberAt } from './lines';
import { readHeader, textHeader } from './reader/header';
import { Scanner } from './reader/scanner';
import { countOfWord } from './reader/strict';
import { formatNumber, mention } from './spelling';

/** F0 at rising times, in seconds. NaN is unvoiced. */
export interface PitchPoints {
  readonly start: number;
  readonly end: number;
  readonly times: Float64Array;
  readonly hz: Float64Array;
}

/** The text and binary forms hold the same values in the same order. */
type Values = Pick<BinaryReader, 'real' | 'shortReal' | 'count' | 'shortCount'>;

/** Reads a PitchTier or a Pitch, in text, spreadsheet or binary form. Throws UserError with the cause. */
export function readPitchFile(bytes: Uint8Array): PitchPoints {
  try {
    refuseIfTooLarge(bytes.length);
    if (!isBinary(bytes)) return readText(decodeText(bytes).text);
    const reader = new BinaryReader(bytes);
    return readObject(reader.className(), reader);
  } catch (error) {
    throw error instanceof UserError ? new UserError(`Cannot read the F0 file: ${error.message}.`) : error;
  }
}

/** Praat's long text form. A PitchTier has no unvoiced points, so those are left out. */
export function writePitchTier(pitch: {
  start: number;
  end: number;
  times: ArrayLike<number>;
  hz: ArrayLike<number>;
}): string {
  const points: string[] = [];
  for (let point = 0; point < pitch.times.length; point++) {
    if (!(pitch.hz[point] > 0)) continue;
    const [time, hz] = [formatNumber(pitch.times[point]), formatNumber(pitch.hz[point])];
    points.push(`points [${points.length + 1}]:\n    number = ${time} \n    value = ${hz} \n`);
  }
  const domain = `xmin = ${formatNumber(pitch.start)} \nxmax = ${formatNumber(pitch.end)} \n`;
  return `${textHeader('PitchTier')}${domain}points: size = ${points.length} \n${points.join('')}`;
}

function readText(text: string): PitchPoints {
  const { className, end } = readHeader(text);
  if (className === undefined) return readRows(text);
  const scanner = new Scanner(text, end);
  const fail = (problem: string): never => {
    throw new UserError(`line ${lineNumberAt(text, scanner.start)}: ${problem}`);
  };
  const real = (): number => {
    if (scanner.next() === 'end') fail('it ends before all the declared values');
    if (scanner.kind !== 'number') fail(`${mention(scanner.word)} stands where a number should be`);
    const fault = scanner.faults.pop();
    if (fault && !fault.isHarmless && scanner.word !== formatNumber(NaN)) fail(fault.message);
    return scanner.value;
  };
  const count = (): number => {
    real();
    return countOfWord(scanner.word);
  };
  // In text, both versions of Pitch read alike.
  const pitch = readObject(className, { real, shortReal: real, count, shortCount: count });
  if (scanner.next() === 'number') fail('it has more values than it declares, and Praat would drop them');
  return pitch;
}

/** Praat's "headerless spreadsheet": a time and an F0 on each line, and nothing else. */
function readRows(text: string): PitchPoints {
  const points = text.split(/\r\n?|\n/).flatMap((line, index): Point[] => {
    if (line.trim() === '') return [];
    const values = line.trim().split(/\s+/).map(Number);
    if (values.length === 2 && values.every(Number.isFinite)) return [[values[0], values[1]]];
    throw new UserError(`it does not open with "ooTextFile", and line ${index + 1} is not a time and an F0`);
  });
  if (points.length === 0) throw new UserError('it is empty');
  const sorted = byTime(points);
  return pitchOf(Math.min(0, sorted[0][0]), sorted[sorted.length - 1][0], sorted);
}

function readObject(className: string, values: Values): PitchPoints {
  const isTier = /^(?:PitchTier|StylPitch)(?: 0)?$/.test(className);
  if (!isTier && !/^Pitch(?: [01])?$/.test(className)) {
    throw new UserError(`it holds a ${mention(className)}, not a PitchTier or a Pitch`);
  }
  const [start, end] = [values.real(), values.real()];
  if (!(start <= end))
    throw new UserError(`it starts at ${formatNumber(start)} s and ends at ${formatNumber(end)} s`);
  return pitchOf(start, end, isTier ? readPoints(values) : readFrames(values, className === 'Pitch 1'));
}

function pitchOf(start: number, end: number, points: readonly Point[]): PitchPoints {
  const times = Float64Array.from(points, ([time]) => time);
  return {
    start,
    end,
    times,
    hz: Float64Array.from(points, ([, hz]) => (hz > 0 && hz < Infinity ? hz : NaN)),
  };
}

type Point = [time: number, hz: number];

function readPoints(values: Values): Point[] {
  const points: Point[] = [];
  for (let left = values.count(); left > 0; left--) {
    const point: Point = [values.real(), values.real()];
    if (!Number.isFinite(point[0])) throw new UserError(`point ${points.length + 1} has an undefined time`);
    points.push(point);
  }
  return byTime(points);
}

/** Sorted, and with the first of the points that share a time, as in Praat. */
function byTime(points: Point[]): Point[] {
  return points
    .sort(([a], [b]) => a - b)
    .filter(([time], index) => index === 0 || time !== points[index - 1][0]);
}

/** A frame's pitch is its first candidate, which is unvoiced at 0 and from the ceiling up. */
function readFrames(values: Values, hasLongIntensity: boolean): Point[] {
  const [frameCount, stepSec, firstSec, ceilingHz] = [
    values.count(),
    values.real(),
    values.real(),
    values.real(),
  ];
  if (frameCount < 1 || !(stepSec > 0) || !Number.isFinite(firstSec + stepSec)) {
    throw new UserError('a Pitch needs at least one frame, a first time, and a time step above 0');
  }
  values.shortCount();
  const points: Point[] = [];
  while (points.length < frameCount) {
    if (hasLongIntensity) values.real();
    else values.shortReal();
    let hz = NaN;
    for (let candidate = 0, candidateCount = values.count(); candidate < candidateCount; candidate++) {
      const frequency = values.real();
      // Its strength.
      values.real();
      if (candidate === 0 && frequency < ceilingHz) hz = frequency;
    }
    points.push([firstSec + points.length * stepSec, hz]);
  }
  return points;
}
