import { sum } from '../base/numbers';
import type { Span } from '../base/span';
import { CODING_FRAME_SEC, codeOf, timedCodeOf, type Slope } from './code';
import { letterSt, lettersOf } from './letters';
import { FRAME_STEP_SEC } from '../signal/acoustics';

/** One letter of a code as someone wrote it, with its duration in coding frames if it has one. */
interface WrittenSlope extends Span {
  readonly letter: string;
  readonly frames?: number;
}

export interface CodeFault {
  /** Within the code. */
  readonly span: Span;
  readonly message: string;
}

/** Over eight minutes: more is a typing error. */
const MOST_FRAMES = 9999;
const MOST_FAULTS = 20;
/** A code that lasts longer is drawn faster. */
const LONGEST_DRAWING_SEC = 60;
const SYMBOL_ADVICE = 'Use a to z for rises, A to Z for falls and = for level';

export function readSlopes(code: string): WrittenSlope[] {
  return Array.from(code.matchAll(/([a-zA-Z=])(\d*)/g), ({ 0: text, 1: letter, 2: digits, index }) => ({
    start: index,
    end: index + text.length,
    letter,
    frames: digits ? Number(digits) : undefined,
  }));
}

/** The first illegal symbols of a code or, if there is none, its first faulty duration. */
export function codeFaults(code: string): CodeFault[] {
  if (!/[^a-zA-Z=\s]/.test(code)) return [];
  const illegal: CodeFault[] = [];
  for (const match of code.matchAll(/[^a-zA-Z=\d\s]+/g)) {
    const message = `${showSymbols(match[0])} is not a melody symbol. ${SYMBOL_ADVICE}`;
    if (illegal.push({ span: spanOfMatch(match), message }) === MOST_FAULTS) break;
  }
  if (illegal.length > 0) return illegal;

  const stray = /(?<![a-zA-Z=\d])\d+/.exec(code);
  if (stray)
    return [{ span: spanOfMatch(stray), message: 'A duration follows its letter directly, as in b4' }];
  const faulty = readSlopes(code).find(({ frames }) => !frames || frames > MOST_FRAMES);
  if (!faulty) return [];
  const message =
    faulty.frames === undefined
      ? 'This slope has no duration, though others in the code have one'
      : `A duration is from 1 to ${MOST_FRAMES} frames of 50 ms`;
  return [{ span: { start: faulty.start, end: faulty.end }, message }];
}

/** Quoted, with the code point of a symbol that may be invisible or look like a Latin letter. */
export function showSymbols(text: string): string {
  const first = text.codePointAt(0) ?? 0;
  const isPlain = first > 0x20 && first < 0x7f;
  const codePoint = isPlain ? '' : ` (U+${first.toString(16).toUpperCase().padStart(4, '0')})`;
  return `"${[...text.slice(0, 40)].slice(0, 20).join('')}"${codePoint}`;
}

function hasDurations(code: string): boolean {
  return /\d/.test(code);
}

/** Letters and spaces for the embeddings. In a code with durations, the spaces only part the slopes. */
export function plainCode(code: string): string {
  return hasDurations(code) ? lettersOf(code) : code.replace(/\s+/g, ' ');
}

/**
 * What a written code should say, in its own variant; undefined if it says that already, spaces aside.
 * @param readings The slopes of each speaker whom it may be about, the likeliest first.
 */
export function updatedCode(written: string, readings: readonly (readonly Slope[])[]): string | undefined {
  const codes = readings.map(hasDurations(written) ? timedCodeOf : codeOf);
  const compact = (code: string): string => code.replace(/\s+/g, '');
  return codes.some((code) => compact(code) === compact(written)) ? undefined : codes[0];
}

/** The contour that a code describes, in semitones from 0, one value every 10 ms. */
export function contourOfCode(code: string): Float32Array {
  const timed = readSlopes(code).map(({ letter, frames }) => {
    const rangeSt = letterSt(letter);
    // Without a duration a slope takes a typical one, which grows slowly with its size.
    const sec = CODING_FRAME_SEC * Math.min(MOST_FRAMES, frames || 2 + Math.sqrt(Math.abs(rangeSt)));
    return { rangeSt, sec };
  });
  const stepSec = FRAME_STEP_SEC * Math.max(1, sum(timed.map(({ sec }) => sec)) / LONGEST_DRAWING_SEC);
  const slopes = timed.map(({ rangeSt, sec }) => ({
    rangeSt,
    steps: Math.max(1, Math.round(sec / stepSec)),
  }));
  const st = new Float32Array(slopes.reduce((total, { steps }) => total + steps, 1));
  let frame = 0;
  for (const { rangeSt, steps } of slopes) {
    for (let step = 0; step < steps; step++, frame++) st[frame + 1] = st[frame] + rangeSt / steps;
  }
  return st;
}

function spanOfMatch(match: RegExpExecArray): Span {
  return { start: match.index, end: match.index + match[0].length };
}
