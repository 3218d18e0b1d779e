import { UserError } from '../base/errors';
import { firstWhere } from '../base/numbers';
import type { TimeRange } from '../base/units';
import { isCommonPause } from '../prosody/labels';
import type { Take } from '../prosody/take';
import { type Unit, UNITS } from '../protocol/melody';

export interface Stretch extends TimeRange {
  readonly label: string;
  /** The tier of which it is an item. */
  readonly tier?: number;
}

/** A point stands for this much on either side: about a syllable, so that a peak has its rise and its fall. */
const POINT_REACH_SEC = 0.15;

export const UNIT_FORMS =
  'syllable, word, phrase, file, tier:NAME, last:NAME..phrase, phrase..first:NAME or find:QUERY';
const CONTAINER = `${UNITS.join('|')}|tier:.+`;
const FROM_ITEM = new RegExp(`^(?<which>first|last):(?<tier>.+?)\\.\\.(?<container>${CONTAINER})$`, 's');
const TO_ITEM = new RegExp(`^(?<container>${CONTAINER})\\.\\.(?<which>first|last):(?<tier>.+)$`, 's');

/** From the first or last item of a tier to the end of what holds it, or from the start of that to the item. */
export interface SpanUnit {
  readonly container: Unit;
  readonly tier: string;
  readonly which: 'first' | 'last';
  readonly startsAtItem: boolean;
}

/** Throws a UserError that lists the forms. */
export function parseUnit(text: string): Unit {
  const isKnown = spanOf(text) || UNITS.some((unit) => unit === text) || /^(?:tier|find):./s.test(text);
  if (!isKnown) throw new UserError(`"${text}" is no unit. A unit is ${UNIT_FORMS}.`);
  return text as Unit;
}

export function spanOf(unit: string): SpanUnit | undefined {
  const found = FROM_ITEM.exec(unit) ?? TO_ITEM.exec(unit);
  return found ? { ...(found.groups as unknown as SpanUnit), startsAtItem: FROM_ITEM.test(unit) } : undefined;
}

export function queryOf(unit: string): string | undefined {
  return /^find:(.+)/s.exec(unit)?.[1];
}

/** A noun that takes an "s": "word", "phono item". */
export function nounFor(unit: string): string {
  if (queryOf(unit)) return 'result';
  return spanOf(unit) ? 'span' : unit.replace(/^tier:(.*)/s, '$1 item');
}

const toNanosecond = (sec: number): number => Number(sec.toFixed(9));

/** An interval as it is, and a point with its window. */
export function windowOf({ start, end }: TimeRange): TimeRange {
  return end > start
    ? { start, end }
    : { start: toNanosecond(Math.max(0, start - POINT_REACH_SEC)), end: toNanosecond(end + POINT_REACH_SEC) };
}

/** The labelled items of the speaker's own tier of this name, or of everyone's. Pauses are left out. */
export function tierItems({ grid, tiers, speech }: Take, name: string): Stretch[] {
  const isNamed = (other = ''): boolean => other.trim().normalize() === name.trim().normalize();
  const tier = grid.tiers.findIndex(({ name: fullName }, index) => {
    const { speaker = '', name: ownName } = tiers?.[index] ?? {};
    return (speaker === '' || speaker === speech.roles.speaker) && (isNamed(fullName) || isNamed(ownName));
  });
  if (tier < 0) return [];
  const { starts, ends, labels } = grid.tiers[tier];
  return labels
    .map((label, item) => ({ start: starts[item], end: ends[item], label: label.trim(), tier }))
    .filter(({ start, end, label }) => end >= start && label !== '' && !isCommonPause(label))
    .sort((a, b) => a.start - b.start);
}

/** A span for each container that holds an item's middle, with that item's label. */
export function spansIn(
  containers: readonly Stretch[],
  items: readonly Stretch[],
  span: SpanUnit,
): Stretch[] {
  const firstAfter = (time: number): number =>
    firstWhere(items.length, (at) => items[at].start + items[at].end > 2 * time);
  return containers.flatMap(({ start, end }) => {
    const item = items.slice(firstAfter(start), firstAfter(end)).at(span.which === 'first' ? 0 : -1);
    if (!item) return [];
    const window = windowOf(item);
    const range = span.startsAtItem
      ? { start: Math.max(start, window.start), end }
      : { start, end: Math.min(end, window.end) };
    return [{ ...range, label: item.label }];
  });
}
