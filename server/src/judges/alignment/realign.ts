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
  // No unit may cross frames that another holds.
  const [floors, ceilings] = [[cues.range.from], [cues.range.to]];
  phones.forEach((_phone, at) => {
    const last = phones.length - 1 - at;
    floors.push(held[at]?.to ?? floors[at]);
    ceilings.push(held[last]?.from ?? ceilings[at]);
    if (at + 1 < phones.length && !touches(phones, at + 1)) floors[at + 1] = written[at + 1].from;
    if (last > 0 && !touches(phones, last)) ceilings[at + 1] = written[last - 1].to;
  });
  ceilings.reverse();
  const reach =
    reachSec === undefined ? REACH_FRAMES : Math.max(0, Math.round(reachSec / FRAME_STEP_SEC) - 1);
  /** For a unit in place of the phones from `first` up to `end`. */
  const windowOf = (first: number, end: number, isPause: boolean): FrameRange => {
    const more = Number(isPause && reachSec === undefined);
    return {
      from: Math.max(floors[first], (written[first - more]?.from ?? written[first - 1]?.to ?? 0) - reach),
      to: Math.min(ceilings[end], (written[end - 1 + more]?.to ?? written[end]?.from ?? Infinity) + reach),
    };
  };
  const addedPause = (
    at: number,
    cost: number,
    leastFrames?: number,
    within = cues.range,
  ): Slot<PhoneUnit> => {
    const { from, to } = windowOf(at, at, true);
    const window = { from: Math.max(from, within.from), to: Math.min(to, within.to) };
    return optional({ symbol: 'sil', class: 'pause', window, leastFrames }, { present: cost });
  };

  const mayPause = pausePlaces(take.speech);
  const slots = phones.flatMap((phone, at): Slot<PhoneUnit>[] => {
    const own = written[at];
    const window = phone.kind === 'noise' ? own : windowOf(at, at + 1, phone.kind === 'pause');
    const unit = { ...unitOf(phone), written: own, window, phone: at };
    const made: Slot<PhoneUnit>[] = [];
    const isOuter = (edge: number): boolean =>
      !take.stretch && phone.kind === 'speech' && edge % phones.length === 0;
    if (at > 0 && own.from > written[at - 1].to && !touches(phones, at))
      made.push(
        certain({
          symbol: '',
          class: 'unknown',
          written: { from: written[at - 1].to, to: own.from },
          window: { from: written[at - 1].to, to: own.from },
        }),
      );
    if (isOuter(at)) made.push(addedPause(at, PAUSE.atEdgeCost));
    else if (mayPause(at)) made.push(addedPause(at, PAUSE.addedCost, PAUSE.leastFrames));
    if (own.to === own.from)
      made.push(
        ...(phone.kind === 'pause' && !held[at] ? [optional(unit, { present: PAUSE.atEdgeCost })] : []),
      );
    else
      made.push(
        phone.kind === 'pause' && !held[at] ? optional(unit, { absent: PAUSE.removedCost }) : certain(unit),
      );
    if (at + 1 === phones.length && isOuter(at + 1)) made.push(addedPause(at + 1, PAUSE.atEdgeCost));
    return made;
  });
  return { sound: soundOf(take), cues, slots };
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
    starts.has(at) &&
    phones[at - 1].kind === 'speech' &&
    phones[at].kind === 'speech' &&
    touches(phones, at);
}

/** The new times of the phones that a path moves. A boundary that is already in the right frame keeps its time. */
export function retimingOf(take: RecordedTake, path: readonly Placed<PhoneUnit>[]): Retiming {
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
