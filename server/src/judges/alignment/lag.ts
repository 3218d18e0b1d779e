// An aligner may write all its boundaries early or late by about the length of a vowel, whose F0 is then a neighbour's.
import { addScaled, argMax, clamp, sum } from '../../base/numbers';
import type { TimeRange } from '../../base/units';
import type { Take } from '../../prosody/take';
import { FRAME_STEP_SEC, frameAt } from '../../signal/acoustics';
import { sampleTakes } from '../cross-fitting';

/** A smaller lag is a labeller's convention. */
const [LEAST_LAG_FRAMES, MOST_LAG_FRAMES] = [4, 12];
/** The level of a phone is taken so far inside it. */
const REACH_FRAMES = 2;
const SAMPLE_SYLLABLES = 1000;
/** Fewer boundaries may agree on a lag by chance. */
const FEWEST_SYLLABLES = 100;

/** By how many frames some takes' sound lies after their labels: 0 unless it is far. */
export function lagOf(takes: readonly Take[]): number {
  const totals = new Float64Array(2 * MOST_LAG_FRAMES + 1);
  const lags = Array.from(totals, (_total, at) => at - MOST_LAG_FRAMES);
  const sample = sampleTakes(
    takes.filter(({ energyDb, speech }) => energyDb && speech.phones.length > 0),
    SAMPLE_SYLLABLES,
  );
  if (sum(sample.map(({ speech }) => speech.syllables.length)) < FEWEST_SYLLABLES) return 0;
  for (const take of sample) addScaled(totals, vowelStepsDb(take, lags));
  const lag = totals.some(Boolean) ? lags[argMax(totals)] : 0;
  return Math.abs(lag) < LEAST_LAG_FRAMES ? 0 : lag;
}

/** A take with its syllables and phones moved by its corpus's lag, unless it fits its sound better as it is. */
export function inStepWithSound(take: Take, lag: number): Take {
  const [asWritten, asMoved] = lag === 0 ? [0, 0] : vowelStepsDb(take, [0, lag]);
  if (asMoved <= asWritten) return take;
  const lagSec = lag * FRAME_STEP_SEC;
  const moved = <Unit extends TimeRange>(units: readonly Unit[]): Unit[] =>
    units.map((unit) => ({ ...unit, start: unit.start + lagSec, end: unit.end + lagSec }));
  const { speech } = take;
  return { ...take, speech: { ...speech, phones: moved(speech.phones), syllables: moved(speech.syllables) } };
}

/** For each lag, how much the level rises from consonants to their vowels, and falls back, in all. */
function vowelStepsDb({ speech: { phones }, energyDb }: Take, lags: readonly number[]): number[] {
  const steps = lags.map(() => 0);
  for (let at = 1; energyDb?.length && at < phones.length; at++) {
    const [left, right] = [phones[at - 1], phones[at]];
    if (left.kind !== 'speech' || right.kind !== 'speech') continue;
    const direction = Number(right.isNucleus) - Number(left.isNucleus);
    const edge = frameAt(right.start, energyDb.length);
    const levelAt = (frame: number): number => energyDb[clamp(frame, 0, energyDb.length - 1)];
    lags.forEach((lag, index) => {
      steps[index] +=
        direction * (levelAt(edge + lag + REACH_FRAMES) - levelAt(edge + lag - 1 - REACH_FRAMES));
    });
  }
  return steps;
}
