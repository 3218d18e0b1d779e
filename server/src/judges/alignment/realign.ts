// Aligns a take's own phones again, starting from where they are written.
import { sum } from '../../base/numbers';
import type { TimeRange } from '../../base/units';
import type { Cues } from '../../models/aligner/cues';
import {
  certain,
  optional,
  type Placed,
  type Slot,
  type Unit,
  type Utterance,
} from '../../models/aligner/utterance';
import type { FrameRange } from '../../models/cdm/chain';
import type { Phone, Speech } from '../../prosody/speech';
import { boundaryTime, FRAME_STEP_SEC, frameTime } from '../../signal/acoustics';
import { soundOf } from '../cdm/sound';
import { cuesIn, framesIn, otherSounds, type RecordedTake, runsWhere } from './recorded';
import { type Retiming, touches } from './retime';

export interface PhoneUnit extends Unit {
  /** An index into the take's phones. A pause that is not written has none. */
  readonly phone?: number;
}

/** How far a phone may go from where it is written. A pause may also take all of a neighbour's silence. */
const REACH_FRAMES = 50;
/** A pause is added only where it is clear and about 100 ms long, and removed only where it is clearly speech. */
const PAUSE = { addedCost: 15, leastFrames: 10, removedCost: 8, atEdgeCost: 4 };
/** So much speech in a pause is no neighbour's tail but a word of its own, which no phone may swallow. */
const WORD_FRAMES = 25;
/** The last frame is centred before the recording's end, and labels are rounded. */
const END_TOLERANCE_SEC = 0.05;

const PAUSE_UNIT: Unit = { symbol: 'sil', class: 'pause' };
/** For the time between two phones that do not touch. */
const GAP_UNIT: Unit = { symbol: '', class: 'unknown' };

export function isInOrder({ phones }: Speech): boolean {
  return phones.every(
    ({ start, end }, at) => end >= start && (at === 0 || start >= phones[at - 1].end || touches(phones, at)),
  );
}

/** Undefined if a take's phones can be aligned. */
export function whyUnalignable({ speech, energyDb }: RecordedTake): string | undefined {
  if (!isInOrder(speech)) return 'its phones overlap';
  const soundEnd = frameTime(energyDb.length) + END_TOLERANCE_SEC;
  return speech.phones.some(({ kind, end }) => kind !== 'pause' && end > soundEnd)
    ? 'its phones go on after its recording ends'
    : undefined;
}

export function unitOf({ base, kind, manner }: Phone): Unit {
  return { symbol: base, class: kind === 'pause' ? 'pause' : manner };
}

/** With `reachSec`, no boundary may move further. */
export function writtenUtterance(take: RecordedTake, reachSec?: number): Utterance<PhoneUnit> {
  const { phones } = take.speech;
  const cues = cuesIn(take, { start: phones[0].start, end: phones[phones.length - 1].end });
  const written = phones.map((phone) => framesIn(take, phone));
  const held = heldFrames(take, cues, written);
  const windowOf = windowsOf(phones, written, held, cues.range, reachSec);
  const mayPause = pausePlaces(take.speech);
  const addedPause = (at: number): Slot<PhoneUnit>[] => {
    // A stretch of a long take goes on beyond its ends.
    const isAtEnd =
      (at === 0 || at === phones.length) && !take.stretch && phones[Math.max(0, at - 1)].kind === 'speech';
    if (!isAtEnd && !mayPause(at)) return [];
    const unit = phoneUnit(
      PAUSE_UNIT,
      windowOf(at, at, true),
      undefined,
      undefined,
      isAtEnd ? 0 : PAUSE.leastFrames,
    );
    return [optional(unit, { present: isAtEnd ? PAUSE.atEdgeCost : PAUSE.addedCost })];
  };

  const slots: Slot<PhoneUnit>[] = [];
  phones.forEach((phone, at) => {
    const own = written[at];
    const gap = { from: written[at - 1]?.to ?? own.from, to: own.from };
    if (gap.to > gap.from && !touches(phones, at)) slots.push(certain(phoneUnit(GAP_UNIT, gap, gap)));
    slots.push(...addedPause(at));
    const window = phone.kind === 'noise' ? own : windowOf(at, at + 1, phone.kind === 'pause');
    const unit = phoneUnit(unitOf(phone), window, own, at);
    const hasFrames = own.to > own.from;
    if (phone.kind === 'pause' && !held[at])
      slots.push(optional(unit, hasFrames ? { absent: PAUSE.removedCost } : { present: PAUSE.atEdgeCost }));
    else if (hasFrames) slots.push(certain(unit));
  });
  return { sound: soundOf(take), cues, slots: [...slots, ...addedPause(phones.length)] };
}

/** Sets every field, so that all units share one object shape. */
function phoneUnit(
  unit: Unit,
  window: FrameRange,
  written?: FrameRange,
  phone?: number,
  leastFrames = 0,
): PhoneUnit {
  return { symbol: unit.symbol, class: unit.class, window, written, phone, leastFrames };
}

/** Gives the window of a unit in place of the phones from `first` up to `end`. It crosses no gap and no held frames. */
function windowsOf(
  phones: readonly Phone[],
  written: readonly FrameRange[],
  held: readonly (FrameRange | undefined)[],
  range: FrameRange,
  reachSec: number | undefined,
): (first: number, end: number, isPause: boolean) => FrameRange {
  const count = phones.length;
  const isAfterGap = (at: number): boolean => at > 0 && at < count && !touches(phones, at);
  // For each boundary: how far back the unit after it, and how far on the unit before it, may go.
  const [floors, ceilings] = [range.from, range.to].map((frame) => new Int32Array(count + 1).fill(frame));
  for (let at = 1; at <= count; at++)
    floors[at] = isAfterGap(at) ? written[at].from : (held[at - 1]?.to ?? floors[at - 1]);
  for (let at = count - 1; at >= 0; at--)
    ceilings[at] = isAfterGap(at) ? written[at - 1].to : (held[at]?.from ?? ceilings[at + 1]);
  // A time lies up to half a frame from its frame's edge.
  const reach =
    reachSec === undefined ? REACH_FRAMES : Math.max(0, Math.floor(reachSec / FRAME_STEP_SEC - 0.5));
  return (first, end, isPause) => {
    const more = Number(isPause && reachSec === undefined);
    return {
      from: Math.max(floors[first], (written[first - more]?.from ?? written[first - 1]?.to ?? 0) - reach),
      to: Math.min(ceilings[end], (written[end - 1 + more]?.to ?? written[end]?.from ?? Infinity) + reach),
    };
  };
}

/** For each phone, the frames that it must keep: all of a noise or of less than a frame, and the speech in a pause. */
function heldFrames(
  take: RecordedTake,
  cues: Cues,
  written: readonly FrameRange[],
): (FrameRange | undefined)[] {
  const isAccountedFor = otherSounds(take);
  return take.speech.phones.map(({ kind }, at) => {
    const own = written[at];
    if (kind !== 'pause') return kind === 'noise' || own.to === own.from ? own : undefined;
    const runs = runsWhere(own, (frame) => cues.isSpoken(frame));
    const isOccupied =
      sum(runs.map(({ from, to }) => to - from)) >= WORD_FRAMES ||
      runs.some(({ from, to }) => isAccountedFor({ start: frameTime(from), end: frameTime(to) }));
    return isOccupied ? { from: runs[0].from, to: runs[runs.length - 1].to } : undefined;
  });
}

/** Whether a pause may come before a phone: between words or, where there are none, between syllables. */
function pausePlaces({ phones, words, syllables }: Speech): (phone: number) => boolean {
  const starts = new Set((words.length > 0 ? words : syllables).map((unit) => unit.phones.from));
  return (at) =>
    at > 0 &&
    at < phones.length &&
    starts.has(at) &&
    phones[at - 1].kind === 'speech' &&
    phones[at].kind === 'speech' &&
    touches(phones, at);
}

/** The new times of the phones that a path moves. A boundary that is already in the right frame keeps its time. */
export function retimingOf(take: RecordedTake, path: readonly Placed<PhoneUnit>[]): Retiming {
  if (path.length === 0) return new Map();
  const { phones } = take.speech;
  const placed = new Map(path.map((own) => [own.unit.phone, own]));
  const times = phones.map((phone, at) => {
    const [own, written] = [placed.get(at), framesIn(take, phone)];
    return {
      start: !own || own.from === written.from ? phone.start : boundaryTime(own.from),
      end: !own || own.to === written.to ? phone.end : boundaryTime(own.to),
    };
  });
  phones.forEach((phone, at) => {
    if (placed.has(at) || phone.kind !== 'pause') return;
    const { from, to } = framesIn(take, phone);
    const left: TimeRange | undefined = at > 0 && touches(phones, at) ? times[at - 1] : undefined;
    const right: TimeRange | undefined =
      at + 1 < phones.length && touches(phones, at + 1) ? times[at + 1] : undefined;
    const isUndisturbed = (left?.end ?? phone.start) === phones[at - 1]?.end || !left;
    if (from === to && isUndisturbed && (!right || right.start === phones[at + 1].start)) return;
    // The pause is gone, and its neighbours meet.
    const time = left && right ? (isUndisturbed ? left.end : right.start) : left ? phone.end : phone.start;
    times[at] = { start: time, end: time };
    if (left) times[at - 1].end = time;
    if (right) times[at + 1].start = time;
  });
  return new Map(
    [...times.entries()].filter(
      ([at, { start, end }]) => start !== phones[at].start || end !== phones[at].end,
    ),
  );
}
