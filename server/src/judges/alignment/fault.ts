import type { TimeRange } from '../../base/units';
import type { Phone, Run } from '../../prosody/speech';
import type { Take } from '../../prosody/take';
import { mention } from '../../textgrid/spelling';
import type { Explanation, Assessment } from '../judge';
import { moveBoundary } from './move';

/** A verdict, with the phones whose other oddities it would account for. */
export interface Fault extends Assessment {
  readonly phones: Run;
}

export function nameOf({ kind, label }: Phone): string {
  return kind === 'pause' ? 'the pause' : mention(label.trim());
}

/** Seconds as a grid would write them, without the noise of floating point. */
function tidy(sec: number): number {
  return Number(sec.toFixed(6));
}

export function formatTime(sec: number): string {
  return `${Number(sec.toFixed(3))} s`;
}

/** The boundary at the start of a phone belongs at another time. `reason` is called only if the fault is shown. */
export function boundaryFault(
  take: Take,
  phone: number,
  better: number,
  suspicion: number,
  reason: () => string,
): Fault {
  const [left, right] = [take.speech.phones[phone - 1], take.speech.phones[phone]];
  const { tier, item } = left.kind === 'pause' ? right : left;
  const time = tidy(better);
  return {
    start: right.start,
    end: right.start,
    tier,
    item,
    given: String(right.start),
    suggested: String(time),
    suspicion,
    phones: { from: phone - 1, to: phone + 1 },
    explain: () => ({ reason: reason(), fix: moveBoundary(take, phone, time) }),
  };
}

/** Something is wrong within a run of phones, and no one move of a boundary would mend it. */
export function stretchFault(
  take: Take,
  phones: Run,
  { suggested, suspicion }: Pick<Assessment, 'suggested' | 'suspicion'>,
  explain: () => Explanation,
): Fault {
  const { tier, item, label } = take.speech.phones[phones.from];
  return { ...rangeOf(take, phones), tier, item, given: label, suggested, suspicion, phones, explain };
}

export function rangeOf({ speech }: Take, { from, to }: Run): TimeRange {
  return { start: speech.phones[from].start, end: speech.phones[to - 1].end };
}

/** One fault makes its surroundings look wrong too, so each is discounted by the likelier ones that share a phone. */
export function explainAway(faults: readonly Fault[], phoneCount: number): Fault[] {
  const explained = new Float64Array(phoneCount);
  return faults
    .toSorted((a, b) => b.suspicion - a.suspicion)
    .map((fault) => {
      const own = explained.subarray(fault.phones.from, fault.phones.to);
      const covered = own.reduce((most, share) => Math.max(most, share), 0);
      const suspicion = fault.suspicion * (1 - covered);
      own.forEach((share, index) => (own[index] = Math.max(share, suspicion)));
      return { ...fault, suspicion };
    });
}
