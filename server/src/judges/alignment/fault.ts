import type { TimeRange } from '../../base/units';
import type { Phone, Run } from '../../prosody/speech';
import type { Take } from '../../prosody/take';
import { mention } from '../../textgrid/spelling';
import type { Assessment, Explanation } from '../judge';

/** An assessment, with the phones whose other oddities it would account for. */
export interface Fault extends Assessment {
  readonly phones: Run;
  /** Found by aligning the take again, which weighs all its boundaries together. */
  readonly isJoint?: boolean;
}

/** A fault this likely is taken for the cause of an odd length beside it. */
const LIKELY = 0.5;

export function nameOf({ kind, label }: Phone): string {
  return kind === 'pause' ? 'the pause' : mention(label.trim());
}

export function formatTime(sec: number): string {
  return `${Number(sec.toFixed(3))} s`;
}

export function formatRange({ start, end }: TimeRange): string {
  return `from ${formatTime(start)} to ${formatTime(end)}`;
}

/** The boundary at the start of a phone, or else at the end of the last, belongs at another time. */
export function boundaryFault(
  { speech: { phones } }: Take,
  phone: number,
  { suggested, suspicion }: Pick<Assessment, 'suggested' | 'suspicion'>,
  explain: () => Explanation,
): Fault {
  const { tier, item } =
    phone === 0 || phones[phone - 1].kind === 'pause' ? phones[phone] : phones[phone - 1];
  const time = phone < phones.length ? phones[phone].start : phones[phone - 1].end;
  const around = { from: Math.max(0, phone - 1), to: Math.min(phones.length, phone + 1) };
  return {
    start: time,
    end: time,
    tier,
    item,
    given: String(time),
    suggested,
    suspicion,
    phones: around,
    explain,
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

/** Adds the symptoms that no other fault explains. One that is explained makes its cause likelier instead. */
export function withSymptoms(others: readonly Fault[], symptoms: readonly Fault[]): Fault[] {
  const faults = others.map((fault) => ({ ...fault }));
  const causes = faults
    .filter(({ suspicion, abstains }) => suspicion > LIKELY && !abstains)
    .sort((a, b) => b.suspicion - a.suspicion);
  for (const symptom of symptoms) {
    const cause = causes.find(
      ({ phones }) => phones.from < symptom.phones.to && symptom.phones.from < phones.to,
    );
    if (cause) cause.suspicion = Math.max(cause.suspicion, symptom.suspicion);
    else faults.push(symptom);
  }
  return faults;
}

/** One fault makes its surroundings look wrong too, so each is discounted by the likelier ones that share a phone. */
export function explainAway(faults: readonly Fault[], phoneCount: number): Fault[] {
  const [byAll, byStretches] = [new Float64Array(phoneCount), new Float64Array(phoneCount)];
  return faults
    .toSorted((a, b) => b.suspicion - a.suspicion)
    .map((fault) => {
      const { phones, isJoint, abstains, start, end } = fault;
      const explained = isJoint ? byStretches : byAll;
      let covered = 0;
      for (let phone = phones.from; phone < phones.to; phone++) covered = Math.max(covered, explained[phone]);
      const suspicion = fault.suspicion * (1 - covered);
      for (let phone = phones.from; phone < phones.to && !abstains; phone++) {
        byAll[phone] = Math.max(byAll[phone], suspicion);
        if (end > start) byStretches[phone] = Math.max(byStretches[phone], suspicion);
      }
      return { ...fault, suspicion };
    });
}
