// A log-linear model of where the boundary between two phones lies, given their other two edges. It learns from the
// corpus's own boundaries, so it follows the conventions of whoever placed them.
import type { Cancellation } from '../../base/cancel';
import { getOrAdd } from '../../base/collections';
import { softmax } from '../../base/numbers';
import { Random } from '../../base/random';
import type { Speech } from '../../prosody/speech';
import type { Take } from '../../prosody/take';
import { FRAME_STEP_SEC, frameAt } from '../../signal/acoustics';
import { logLength, type Norm, normOf, type Norms } from './norms';
import { isRecorded, REACH_FRAMES, type RecordedTake, soundWindow, WIDTH } from './window';

export interface Locator {
  /** The row of the weights for each of `contextsOf`. */
  readonly rows: ReadonlyMap<string, number>;
  /** A matrix for each fold, trained without it. */
  readonly weights: readonly Float32Array[];
}

/** The places where a boundary could lie: whole frames from the written one, inside its two phones. */
export interface Candidates {
  /** The index of the phone that starts at the boundary. */
  readonly phone: number;
  readonly count: number;
  /** The index of the written place. */
  readonly written: number;
}

/** More boundaries than these (about an hour of speech) add time and little accuracy. */
const MOST_EXAMPLES = 40_000;
const EPOCHS = 2;
const RATE = 0.006;
/** The rate's factor for each of `contextsOf`: a row that many boundaries share takes smaller steps. */
const CONTEXT_RATES = [0.1, 0.3, 1, 1, 2];
/** The two lengths say much the same as the sound does, so their likelihood counts for less than its face value. */
const LENGTH_WEIGHT = { withSound: 0.6, alone: 0.9 };
/** Two edges this close are one boundary, written with different rounding. */
export const SAME_TIME_SEC = 0.001;

/** The boundaries that can be judged: those of a speech sound with another, or with a pause. */
export function candidatesOf({ speech: { phones } }: Take): Candidates[] {
  const all: Candidates[] = [];
  const framesIn = (sec: number): number => Math.min(REACH_FRAMES, Math.floor(sec / FRAME_STEP_SEC - 0.5));
  for (let phone = 1; phone < phones.length; phone++) {
    const [left, right] = [phones[phone - 1], phones[phone]];
    const isOfSpeech =
      left.kind === 'speech' ? right.kind !== 'noise' : left.kind === 'pause' && right.kind === 'speech';
    const isWellFormed = left.end > left.start && right.end > right.start;
    if (!isOfSpeech || !isWellFormed || Math.abs(left.end - right.start) >= SAME_TIME_SEC) continue;
    const written = Math.max(0, framesIn(left.end - left.start));
    const count = written + 1 + Math.max(0, framesIn(right.end - right.start));
    if (count > 1) all.push({ phone, count, written });
  }
  return all;
}

export function isAudible(take: Take, { phone }: Candidates): take is RecordedTake {
  return isRecorded(take) && frameAt(take.speech.phones[phone].start, Infinity) < take.energyDb.length;
}

/** `norms[k]` were measured without fold k. */
export function trainLocator(
  folds: readonly (readonly Take[])[],
  norms: readonly Norms[],
  cancellation: Cancellation,
): Locator {
  const random = new Random(1);
  const all = folds.flatMap((takes, fold) =>
    takes.flatMap((take) =>
      candidatesOf(take).flatMap((at) => (isAudible(take, at) ? { take, at, fold } : [])),
    ),
  );
  const rows = new Map<string, number>();
  const examples = random
    .shuffle(all)
    .slice(0, MOST_EXAMPLES)
    .map((example) => ({
      ...example,
      rows: contextsOf(example.take.speech, example.at.phone).map((key) =>
        getOrAdd(rows, key, () => rows.size),
      ),
    }));
  const weights = folds.map(() => new Float32Array(rows.size * WIDTH));

  const stepCount = EPOCHS * examples.length;
  for (let step = 0; step < stepCount; step++) {
    if (step % 1024 === 0) cancellation.check();
    const { take, at, fold, rows: own } = examples[step % examples.length];
    const window = windowAt(take, at);
    weights.forEach((matrix, model) => {
      if (model === fold) return;
      const errors = lengthScores(norms[model], take.speech, at, LENGTH_WEIGHT.withSound);
      toProbabilities(errors, window.score(matrix, own));
      errors[at.written]--;
      const gradient = window.combine(errors);
      own.forEach((row, context) => {
        const rate = RATE * CONTEXT_RATES[context] * (1 - step / stepCount);
        for (let i = 0; i < WIDTH; i++) matrix[row * WIDTH + i] -= rate * gradient[i];
      });
    });
  }
  return { rows, weights };
}

/** The probability of each candidate, from the two phones' usual lengths alone. */
export function locateByLength(norms: Norms, take: Take, at: Candidates): number[] {
  return toProbabilities(lengthScores(norms, take.speech, at, LENGTH_WEIGHT.alone));
}

/** The probability of each candidate, from the sound too. */
export function locateBySound(
  locator: Locator,
  fold: number,
  norms: Norms,
  take: RecordedTake,
  at: Candidates,
): number[] {
  const rows = contextsOf(take.speech, at.phone).flatMap((key) => locator.rows.get(key) ?? []);
  const heard = windowAt(take, at).score(locator.weights[fold], rows);
  return toProbabilities(lengthScores(norms, take.speech, at, LENGTH_WEIGHT.withSound), heard);
}

function windowAt(take: RecordedTake, { phone, count, written }: Candidates): ReturnType<typeof soundWindow> {
  const window = soundWindow();
  window.moveTo(take, frameAt(take.speech.phones[phone].start, Infinity) - written, count);
  return window;
}

/** A boundary's weights are the sum of a row for each of these, so a rare pair of phones leans on the wider ones. */
function contextsOf({ phones }: Speech, phone: number): string[] {
  const [left, right] = [phones[phone - 1], phones[phone]];
  const kinds = `${left.kind} ${right.kind} ${left.syllable === right.syllable}`;
  return ['', kinds, `${left.base}\n`, `\n${right.base}`, `${left.base}\n\n${right.base}`];
}

function lengthScores(norms: Norms, speech: Speech, at: Candidates, weight: number): number[] {
  const [left, right] = [speech.phones[at.phone - 1], speech.phones[at.phone]];
  const [leftNorm, rightNorm] = [normOf(norms, speech, at.phone - 1), normOf(norms, speech, at.phone)];
  const scores: number[] = [];
  for (let place = 0; place < at.count; place++) {
    const time = right.start + (place - at.written) * FRAME_STEP_SEC;
    // A pause may have any length.
    const leftScore = left.kind === 'pause' ? 0 : logDensity(leftNorm, time - left.start);
    const rightScore = right.kind === 'pause' ? 0 : logDensity(rightNorm, right.end - time);
    scores.push(weight * (leftScore + rightScore));
  }
  return scores;
}

function logDensity({ mean, deviation }: Norm, sec: number): number {
  const length = logLength(sec);
  return -0.5 * ((length - mean) / deviation) ** 2 - length;
}

/** The softmax of the sum of two scores, in place. */
function toProbabilities(scores: number[], more?: Float32Array): number[] {
  if (more) for (let i = 0; i < scores.length; i++) scores[i] += more[i];
  return softmax(scores);
}
