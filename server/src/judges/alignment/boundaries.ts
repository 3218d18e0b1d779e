// Boundaries at the wrong time, by two kinds of evidence: where aligning the take again puts them, and the posterior of
// each one's own candidates.
import { argMax, sigmoid } from '../../base/numbers';
import { countOf, formatMs, type TimeRange } from '../../base/units';
import type { Phone, Run } from '../../prosody/speech';
import type { Take } from '../../prosody/take';
import { FRAME_STEP_SEC } from '../../signal/acoustics';
import type { Explanation } from '../judge';
import { CANDIDATES, WRITTEN } from './candidates';
import { boundaryFault, type Fault, formatRange, formatTime, nameOf, rangeOf, stretchFault } from './fault';
import { habitOf } from './habits';
import { type Move, movesOf, retime, type Retiming, sizeOf } from './retime';

export interface BoundaryEvidence {
  /** For each site, by the phone that starts there: the probability of each of its candidates. */
  readonly posteriors: ReadonlyMap<number, readonly number[]>;
  /** Whether the posteriors rest on the sound, and not on lengths alone. */
  readonly isHeard: boolean;
  readonly retiming: Retiming;
  readonly usual: readonly number[];
  /** The share of the corpus's boundaries that are far off. */
  readonly errorRate: number;
}

/** A boundary is wrong when it is at least this many frames off. Annotators differ by less among themselves. */
const WRONG_FRAMES = 3;
/** In nats a frame: how fast a near miss stops supporting the written time, and how much rarer a wider slip is. */
const DECAY = { near: 1.5, far: 0.3, usualSlipFrames: 6 };
/** A pause has no usual length to hold its edge in place, so the candidates' log odds count for less there. */
const BESIDE_PAUSE = 0.8;
/** This share of a corpus's errors are one boundary out of place by itself, as through a slip of the hand. */
const LONE_SHARE = 0.33;
/** A move of `evenSec` says nothing either way, and the odds of an error grow with this power of a longer one. */
const MOVE = { evenSec: 0.027, power: 4 };
/** Labellers leave pauses of this length unmarked, so only what lies beyond it counts as an error. */
const UNMARKED_PAUSE_SEC = 0.1;
/** The weaker kind of evidence: a move bears the candidates out, and between two phones they may speak against one. */
const SECOND_OPINION = { weight: 0.4, mostNats: 10 };
/** A stretch fails as a whole where its boundaries that move further than `sec` outnumber the others by `count`. */
const MISFIT = { sec: 0.045, count: 6 };
/** A fix takes a neighbouring boundary along rather than leave a phone shorter than this. */
const SHORTEST_PHONE_SEC = 0.03;
/** It stays below a failed stretch's suspicion, so that the stretch is shown in place of its boundaries. */
const MOST_SUSPICION = 0.999;

/** An assessment of each boundary, and one of each stretch whose labels do not fit the sound at all. */
export function judgeBoundaries(take: Take, evidence: BoundaryEvidence): Fault[] {
  const moves = movesOf(take.speech.phones, evidence.retiming);
  return [
    ...misfits(moves).map((run) => misfitFault(take, evidence.retiming, run)),
    ...moves.flatMap((move) => judgeBoundary(take, evidence, move) ?? []),
  ];
}

function judgeBoundary(take: Take, evidence: BoundaryEvidence, move: Move): Fault | undefined {
  const { phones } = take.speech;
  const [left, right] = [phones[move.phone - 1], phones[move.phone]];
  const isOuter = move.start > move.end || left?.kind !== 'speech' || right?.kind !== 'speech';
  // The sound does not change inside a long phone that is written twice.
  if (!isOuter && left.label.trim() === right.label.trim()) return undefined;
  const places = evidence.posteriors.get(move.phone);
  const lone = places ? logRatioAgainst(places) * (isOuter ? BESIDE_PAUSE : 1) : -Infinity;
  const errorSec = sizeOf(move) - (addsPause(phones, move) ? UNMARKED_PAUSE_SEC : 0);
  const isMoved = errorSec > (WRONG_FRAMES - 0.5) * FRAME_STEP_SEC;
  const joint = isMoved ? MOVE.power * Math.log(errorSec / MOVE.evenSec) : -Infinity;
  const { errorRate } = evidence;
  // The lead of the move over the candidates, in posterior log odds.
  const lead = joint - lone - Math.log(LONE_SHARE);
  const { weight, mostNats } = SECOND_OPINION;

  if (isMoved && (lead > 0 || !evidence.isHeard)) {
    const doubt = evidence.isHeard && !isOuter && places ? weight * Math.min(mostNats, lead) : 0;
    return jointFault(take, evidence, move, suspicionOf(joint - doubt, errorRate));
  }
  // Both phones may be too short for any other place.
  if (!places || lone < -50) return undefined;
  const best = argMax(places.map((share, place) => (Math.abs(place - WRITTEN) < WRONG_FRAMES ? 0 : share)));
  const suspicion = suspicionOf(lone + weight * Math.max(0, joint), LONE_SHARE * errorRate);
  return loneFault(take, evidence, move.phone, (best - WRITTEN) * FRAME_STEP_SEC, suspicion);
}

function addsPause(phones: readonly Phone[], { phone, end, start }: Move): boolean {
  return start > end && phone > 0 && phone < phones.length;
}

/** @param logRatio How much likelier the evidence is if the boundary is wrong than if it is right. */
function suspicionOf(logRatio: number, errorRate: number): number {
  return MOST_SUSPICION * sigmoid(logRatio + Math.log(errorRate / (1 - errorRate)));
}

const PLACE_WEIGHTS = Array.from({ length: CANDIDATES }, (_, place) => {
  const distance = Math.abs(place - WRITTEN);
  return Math.exp(
    distance < WRONG_FRAMES ? -DECAY.near * distance : -DECAY.far * (distance - DECAY.usualSlipFrames),
  );
});

/** Of the places that are far from the written one, against it and its neighbours. */
function logRatioAgainst(places: readonly number[]): number {
  let near = Number.MIN_VALUE;
  let far = 0;
  for (let place = 0; place < places.length; place++) {
    if (Math.abs(place - WRITTEN) < WRONG_FRAMES) near += places[place] * PLACE_WEIGHTS[place];
    else far += places[place] * PLACE_WEIGHTS[place];
  }
  return Math.log(far) - Math.log(near);
}

function jointFault(take: Take, { retiming, usual }: BoundaryEvidence, move: Move, suspicion: number): Fault {
  const { phone, written, end, start } = move;
  const { phones } = take.speech;
  const time = phone === 0 ? start : end;
  const isNewPause = addsPause(phones, move);
  const fault = boundaryFault(
    take,
    phone,
    { suggested: isNewPause ? 'pause' : String(time), suspicion },
    () => ({
      reason: isNewPause
        ? `There is a pause between ${nameOf(phones[phone - 1])} and ${nameOf(phones[phone])}, ${formatRange({ start: end, end: start })}`
        : `${soundClaim(phones, phone, written, time)}; ${lengthsAt(phones, usual, phone)}`,
      habit: isNewPause ? 'pauses are not marked' : habitOf(phones[phone - 1], phones[phone], time < written),
      fix: fixOf(
        take,
        neededFor(phones, retiming, phone),
        isNewPause ? `Add a pause of ${formatMs(start - end)}` : moveTitle(written, time),
      ),
    }),
  );
  return { ...fault, isJoint: true };
}

function loneFault(
  take: Take,
  { isHeard, usual }: BoundaryEvidence,
  phone: number,
  shiftSec: number,
  suspicion: number,
): Fault {
  const { phones } = take.speech;
  const [left, right] = [phones[phone - 1], phones[phone]];
  const time = Math.round((right.start + shiftSec) * 1e6) / 1e6;
  const fault = boundaryFault(take, phone, { suggested: String(time), suspicion }, () => {
    const claim = isHeard
      ? soundClaim(phones, phone, right.start, time)
      : `By lengths alone, the boundary between ${nameOf(left)} and ${nameOf(right)} lies ${wayTo(right.start, time)}, at ${formatTime(time)}`;
    const retiming = new Map([
      [phone - 1, { start: left.start, end: time }],
      [phone, { start: time, end: right.end }],
    ]);
    return {
      reason: `${claim}; ${lengthsAt(phones, usual, phone)}`,
      fix: fixOf(take, retiming, moveTitle(right.start, time)),
    };
  });
  // Lengths alone cannot tell a wrong boundary from an unusual way of speaking.
  return isHeard ? fault : { ...fault, abstains: true };
}

function wayTo(from: number, to: number): string {
  return `${formatMs(Math.abs(to - from))} ${to < from ? 'earlier' : 'later'}`;
}

function moveTitle(from: number, to: number): string {
  return `Move the boundary ${wayTo(from, to)}`;
}

function soundClaim(phones: readonly Phone[], phone: number, written: number, time: number): string {
  const [left, right] = [phone - 1, phone].map((at) => (at in phones ? nameOf(phones[at]) : 'silence'));
  return `The sound changes from ${left} to ${right} ${wayTo(written, time)}, at ${formatTime(time)}`;
}

function lengthsAt(phones: readonly Phone[], usual: readonly number[], phone: number): string {
  return [phone - 1, phone]
    .filter((at) => phones[at]?.kind === 'speech')
    .map(
      (at) =>
        `${nameOf(phones[at])} lasts ${formatMs(phones[at].end - phones[at].start)} (usually ${formatMs(usual[at])})`,
    )
    .join(' and ');
}

function fixOf(take: Take, retiming: Retiming, title: string): Explanation['fix'] {
  const changes = retime(take, retiming);
  const tierCount = new Set(changes?.map((change) => 'tier' in change && change.tier)).size;
  return changes && { title: tierCount > 1 ? `${title}, on ${tierCount} tiers` : title, changes };
}

/** The part of a retiming that moves some boundaries, with as many neighbours as must make room for them. */
function neededFor(phones: readonly Phone[], retiming: Retiming, first: number, last = first): Retiming {
  const timesOf = (phone: number): TimeRange => retiming.get(phone) ?? phones[phone];
  const isCramped = (phone: number, sec: number): boolean => {
    const { start, end } = timesOf(phone);
    return end === start || sec < Math.min(SHORTEST_PHONE_SEC, end - start);
  };
  while (retiming.has(first - 1) && isCramped(first - 1, timesOf(first - 1).end - phones[first - 1].start))
    first--;
  while (retiming.has(last) && isCramped(last, phones[last].end - timesOf(last).start)) last++;
  const needed = new Map<number, TimeRange>();
  for (let phone = Math.max(0, first - 1); phone <= Math.min(last, phones.length - 1); phone++) {
    const { start } = phone < first ? phones[phone] : timesOf(phone);
    needed.set(phone, { start, end: (phone < last ? timesOf(phone) : phones[phone]).end });
  }
  return needed;
}

/** The runs of boundaries in which most move far. `to` is exclusive. */
function misfits(moves: readonly Move[]): Run[] {
  const runs: Run[] = [];
  let run = { from: 0, to: 0, total: 0, peak: 0 };
  for (let index = 0; index <= moves.length; index++) {
    run.total += index === moves.length ? -Infinity : sizeOf(moves[index]) > MISFIT.sec ? 1 : -1;
    if (run.total > run.peak) [run.peak, run.to] = [run.total, index + 1];
    if (run.total > Math.max(0, run.peak - MISFIT.count)) continue;
    if (run.peak >= MISFIT.count && run.to > (runs.at(-1)?.to ?? 0))
      runs.push(widened(moves, run, runs.at(-1)?.to ?? 0));
    run = { from: index + 1, to: 0, total: 0, peak: 0 };
  }
  return runs;
}

/** Around such a run, a few boundaries fit by chance. It takes in those beyond them that move at all far. */
function widened(moves: readonly Move[], run: Run, earliest: number): Run {
  let [from, to] = [Math.max(earliest, run.from), run.to];
  const isOff = (at: number): boolean => sizeOf(moves[at]) > WRONG_FRAMES * FRAME_STEP_SEC;
  for (let at = from - 1; at >= Math.max(earliest, from - MISFIT.count); at--) if (isOff(at)) from = at;
  for (let at = to; at < Math.min(moves.length, to + MISFIT.count); at++) if (isOff(at)) to = at + 1;
  return { from, to };
}

function misfitFault(take: Take, retiming: Retiming, boundaries: Run): Fault {
  const all = take.speech.phones;
  const phones = { from: Math.max(0, boundaries.from - 1), to: Math.min(boundaries.to, all.length) };
  const what = `The ${countOf(phones.to - phones.from, 'phone')} ${formatRange(rangeOf(take, phones))}`;
  return stretchFault(take, phones, { suggested: 'align again', suspicion: 0.9995 }, () => ({
    reason: `${what} do not fit the sound: the labels may be shifted, or belong to other words or another recording`,
    habit: 'stretches of labels do not fit the sound',
    fix: fixOf(
      take,
      neededFor(all, retiming, boundaries.from, boundaries.to - 1),
      'Align these phones again',
    ),
  }));
}
