import { mean } from '../../base/numbers';
import { listOf } from '../../base/text';
import { formatMs } from '../../base/units';
import { NEAR, surroundings } from './beats';
import type { Measures, ProminenceModel } from './model';
import { hear } from './sound';
import { lengtheningOf } from './timing';

/** The least differences from the neighbours that a listener would notice. */
const [NOTICEABLE_ST, NOTICEABLE_DB, NOTICEABLE_RATIO] = [1.5, 3, 1.2];
const LEAST_PAUSE_SEC = 0.1;

/** The measurements that speak for a beat's being prominent, or for its being plain, in plain words. */
export function evidenceFor(
  model: ProminenceModel,
  { take, beats }: Measures,
  index: number,
  isProminent: boolean,
): string {
  const beat = beats[index];
  const { vowelSt, peakDb } = hear(take, beats);
  const [st, db] = [vowelSt, peakDb].map((values) => values[index] - surroundings(values, NEAR, mean)[index]);
  const ratio = Math.exp(lengtheningOf(model.norms, beat));
  const isPaused = beat.pauseAfterSec >= LEAST_PAUSE_SEC;

  const cues: [standsOut: boolean | undefined, words: string][] = [
    [
      Number.isNaN(st) ? undefined : st >= NOTICEABLE_ST,
      Math.abs(st) < 0.05
        ? "is at its neighbours' pitch"
        : `is ${Math.abs(st).toFixed(1)} st ${st < 0 ? 'below' : 'above'} its neighbours`,
    ],
    [
      ratio >= NOTICEABLE_RATIO,
      `lasts ${formatMs(beat.end - beat.start)} (${ratio.toFixed(1)} times the usual)`,
    ],
    [
      Number.isNaN(db) ? undefined : db >= NOTICEABLE_DB,
      Math.abs(db) < 0.5
        ? 'is no louder than its neighbours'
        : `is ${Math.abs(db).toFixed(0)} dB ${db < 0 ? 'softer' : 'louder'}`,
    ],
    [isPaused, isPaused ? 'comes before a pause' : 'has no pause after it'],
  ];
  const clauses = cues.filter(([standsOut]) => standsOut === isProminent).map(([, words]) => words);
  if (clauses.length === 0)
    return `such a word in such a place is ${isProminent ? 'nearly always' : 'hardly ever'} prominent elsewhere in the corpus`;
  const subject = take.speech.syllables.length > 0 ? 'the syllable' : 'it';
  return `${subject} ${listOf(clauses)}`;
}
