import * as v from 'valibot';
import { clamp } from '../../base/numbers';
import type { Stored } from '../../base/stored';
import {
  type DurationNorms,
  durationNormsSchema,
  fitDurations,
  lengthening,
  type Timed,
  timedPhone,
  timedSyllable,
} from '../../prosody/durations';
import type { Speech } from '../../prosody/speech';

/** The speech rate at a syllable is measured over this many on each side. */
const RATE_SYLLABLES = 12;
const MAX_NORM_SYLLABLES = 40_000;
/** More lengthening is a hesitation or an alignment fault, and says no more. */
const MAX_LENGTHENING = 1.2;

export const timingSchema = v.object({ syllables: durationNormsSchema, phones: durationNormsSchema });
type TimingNorms = Stored<typeof timingSchema>;

/** For each syllable, the log of how many times longer a unit is than its sounds and the speech rate make likely. */
export interface Lengthening {
  readonly whole: readonly number[];
  /** Of its first and last phone; 0 without phones. */
  readonly first: readonly number[];
  readonly last: readonly number[];
}

export function fitTiming(speeches: readonly Speech[]): TimingNorms {
  const total = speeches.reduce((count, { syllables }) => count + syllables.length, 0);
  const sample = speeches.filter((_speech, at) => at % Math.ceil(total / MAX_NORM_SYLLABLES) === 0);
  const spoken = sample.flatMap(({ phones }) => phones.filter(({ syllable }) => syllable >= 0));
  return {
    syllables: fitDurations(sample.flatMap(timedSyllables)),
    phones: fitDurations(spoken.map(timedPhone)),
  };
}

export function lengtheningOf(norms: TimingNorms, speech: Speech): Lengthening {
  const excess = (own: DurationNorms, unit: Timed): number =>
    own.effects.size > 0 ? clamp(lengthening(own, unit), -MAX_LENGTHENING, MAX_LENGTHENING) : 0;
  const ofPhones = (pick: (from: number, to: number) => number): number[] =>
    withoutRate(
      speech.syllables.map(({ phones: { from, to } }) =>
        to > from ? excess(norms.phones, timedPhone(speech.phones[pick(from, to)])) : 0,
      ),
    );
  return {
    whole: withoutRate(timedSyllables(speech).map((unit) => excess(norms.syllables, unit))),
    first: ofPhones((from) => from),
    last: ofPhones((_from, to) => to - 1),
  };
}

/** Where a syllable is taken to end depends on the sound that follows it. */
function timedSyllables({ syllables }: Speech): Timed[] {
  return syllables.map((syllable, index) => {
    const { logSec, factors } = timedSyllable(syllable);
    const next = syllable.pauseAfterSec > 0 ? undefined : syllables.at(index + 1);
    return { logSec, factors: [...factors, `+${next?.initial}`] };
  });
}

function withoutRate(values: readonly number[]): number[] {
  const totals = [0];
  for (const value of values) totals.push(totals[totals.length - 1] + value);
  return values.map((value, index) => {
    const from = Math.max(0, index - RATE_SYLLABLES);
    const to = Math.min(values.length, index + RATE_SYLLABLES + 1);
    // Two syllables of usual length are added, so that a very short take keeps some of its lengthening.
    return value - (totals[to] - totals[from]) / (to - from + 2);
  });
}
