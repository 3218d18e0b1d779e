import { groupBy } from '../../base/collections';
import type { Take } from '../../prosody/take';
import { beatsOf } from './beats';
import { anyProminent } from './model';

/** With calibrated probabilities, F1 is highest when the threshold is half of that F1. */
const PROMINENT_FROM = 0.4;

/** For each word, the indices of its beats. */
export function beatsByWord({ speech }: Take): number[][] {
  const beats = beatsOf(speech);
  const groups = groupBy(beats.keys(), (beat) => beats[beat].word);
  return speech.words.map((_, word) => groups.get(word) ?? []);
}

/** For each word, the probability that it is prominent. */
export function wordProbabilities(shares: Float32Array, take: Take): number[] {
  return beatsByWord(take).map((beats) => anyProminent(shares, beats));
}

/** The label for a probability of prominence, and that label's own probability. */
export function decide(prominent: number): { label: 'prominent' | 'plain'; probability: number } {
  return prominent >= PROMINENT_FROM
    ? { label: 'prominent', probability: prominent }
    : { label: 'plain', probability: 1 - prominent };
}
