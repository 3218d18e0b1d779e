import { firstWhere } from './numbers';

/** A stretch of a recording, in seconds. */
export interface TimeRange {
  readonly start: number;
  readonly end: number;
}

export function lengthOf({ start, end }: TimeRange): number {
  return end - start;
}

/** Of items in time order, those that reach into a range. */
export function overlapping<T extends TimeRange>(items: readonly T[], { start, end }: TimeRange): T[] {
  const from = firstWhere(items.length, (at) => items[at].end > start);
  const to = firstWhere(items.length, (at) => items[at].start >= end);
  return items.slice(from, to);
}

/** All semitone values in Intona are relative to this frequency. */
const REFERENCE_HZ = 100;

export function hzToSt(hz: number): number {
  return 12 * Math.log2(hz / REFERENCE_HZ);
}

export function stToHz(st: number): number {
  return REFERENCE_HZ * 2 ** (st / 12);
}

/** "240 ms", "0.4 ms" or, from ten seconds up, "12.5 s". */
export function formatMs(sec: number): string {
  const ms = Math.abs(sec) * 1000;
  if (ms >= 10_000) return `${Number(sec.toFixed(1))} s`;
  return `${ms >= 10 ? Math.round(sec * 1000) : Number((sec * 1000).toPrecision(2))} ms`;
}

/** "40 ms earlier". */
export function formatShift(sec: number): string {
  return `${formatMs(Math.abs(sec))} ${sec > 0 ? 'later' : 'earlier'}`;
}

/** "1 file", "2,048 files". */
export function countOf(count: number, singular: string, plural = `${singular}s`): string {
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ',')} ${count === 1 ? singular : plural}`;
}

/** Never 100%: no model is certain. */
export function formatProbability(probability: number): string {
  return `${Math.min(99, Math.round(100 * probability))}%`;
}
