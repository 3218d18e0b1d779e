import { firstWhere } from '../../base/numbers';
import { UserError } from '../../base/errors';
import type { Tier } from '../../textgrid/grid';
import { mention } from '../../textgrid/spelling';

const DECIMAL = String.raw`(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[-+]?\d+)?`;
const TYPED_TIME = new RegExp(String.raw`^(-?)(?:(?:(\d+):)?(\d+):)?(${DECIMAL})\s*(ms|s|sec)?$`, 'i');

/** Seconds, from what a person types: "83.5", "83,5", "1:23.5", "1:01:23" or "850 ms". */
export function parseTime(typed: string | number): number {
  const match = TYPED_TIME.exec(String(typed).normalize('NFKC').trim());
  const [, sign, hours = 0, minutes = 0, last = '', unit] = match ?? [];
  const value = Number(last.replace(',', '.'));
  if (!match || !Number.isFinite(value)) {
    throw new UserError(`${mention(String(typed))} is not a time. Write 83.5, 1:23.5 or 850 ms.`);
  }
  const whole = Number(hours) * 3600 + Number(minutes) * 60;
  if (whole === 0 && unit?.toLowerCase() !== 'ms') return sign ? -value : value;
  // Rounding undoes the binary noise of the sum, which would otherwise be written into the grid.
  const seconds = Number((whole + (unit?.toLowerCase() === 'ms' ? value / 1000 : value)).toPrecision(15));
  return sign ? -seconds : seconds;
}

/** "0.35" below a minute, then "1:23.5" and "1:01:23.5"; to the millisecond. */
export function formatTime(sec: number): string {
  const ms = Math.round(sec * 1000);
  if (!(ms >= 60_000)) return String(ms / 1000);
  const [hours, minutes] = [Math.floor(ms / 3_600_000), Math.floor(ms / 60_000) % 60];
  const seconds = `${ms % 60_000 < 10_000 ? '0' : ''}${(ms % 60_000) / 1000}`;
  return hours > 0 ? `${hours}:${String(minutes).padStart(2, '0')}:${seconds}` : `${minutes}:${seconds}`;
}

/** The interval that holds a time, or else the item nearest to it. Undefined on an empty tier. */
export function itemNearTime(tier: Tier, time: number): number | undefined {
  const count = tier.labels.length;
  if (count === 0) return undefined;
  const next = firstWhere(count, (item) => tier.starts[item] > time);
  if (next === 0 || next === count) return Math.max(0, next - 1);
  return time - tier.ends[next - 1] <= tier.starts[next] - time ? next - 1 : next;
}

/** A time strictly between two others, near `share` of the way, with no more decimals than it needs. */
export function timeBetween(start: number, end: number, share = 0.5): number {
  const exact = start + (end - start) * share;
  for (let decimals = 3; decimals <= 15; decimals++) {
    const rounded = Number(exact.toFixed(decimals));
    if (start < rounded && rounded < end) return rounded;
  }
  return exact;
}
