// The features of the melody paper's section 4.2, for each word.
import type { Cancellation } from '../../base/cancel';
import { derived, groupBy } from '../../base/collections';
import { deviation, mean, sum } from '../../base/numbers';
import { codeOf, type Slope } from '../../melody/code';
import { melodiesOf } from '../../melody/melody';
import { trainEmbedding } from '../../models/embedding/train';
import { prosVec } from '../../models/embedding/vectors';
import { logDuration } from '../../prosody/durations';
import type { Phone } from '../../prosody/speech';
import type { Take } from '../../prosody/take';
import { frameAt } from '../../signal/acoustics';

export type Group = 'movement' | 'contour' | 'prosVec' | 'temporal' | 'intensity';

/** A row for each word of a take. */
type Extractor = (take: Take) => ArrayLike<number>[];

const CONTOUR_SLOPES = 3;
/** A take with so many phones is normalised by itself, since corpora reuse names such as "L1" in every file. */
const ENOUGH_PHONES = 200;

export function isAvailable(group: Group, takes: readonly Take[]): boolean {
  if (group === 'temporal') return takes.some(({ speech }) => speech.phones.length > 0);
  if (group === 'intensity') return takes.some((take) => take.energyDb !== undefined);
  return takes.some((take) => slopesOfWords(take).some((slopes) => slopes.length > 0));
}

/** ProsVec's embedding is learnt from `training` alone. `all` serves only to normalise each speaker. */
export function extractorOf(
  group: Group,
  training: readonly Take[],
  all: readonly Take[],
  cancellation: Cancellation,
): Extractor {
  switch (group) {
    case 'movement':
      return (take) => slopesOfWords(take).map((slopes) => [maximumMovement(slopes)]);
    case 'contour':
      return (take) => slopesOfWords(take).map(melodicContour);
    case 'temporal':
      return temporalExtractor(all);
    case 'intensity':
      return intensities;
    case 'prosVec': {
      const codes = melodiesOf(training).flatMap((melody) =>
        melody.stretches('phrase').map((phrase) => codeOf(melody.slopes(phrase))),
      );
      // Where only the tested files have F0, there is nothing to learn from.
      if (codes.every((code) => code === '')) return ({ speech }) => speech.words.map(() => [NaN]);
      const embedding = trainEmbedding(codes, {}, cancellation);
      return (take) => slopesOfWords(take).map((slopes) => prosVec(embedding, codeOf(slopes)));
    }
  }
}

/** The speed of the widest movement, in semitones for each 50 ms frame; negative for a fall. */
export function maximumMovement(slopes: readonly Pick<Slope, 'rangeSt' | 'frames'>[]): number {
  const widest = slopes.toSorted((a, b) => Math.abs(b.rangeSt) - Math.abs(a.rangeSt)).at(0);
  return widest ? widest.rangeSt / widest.frames : 0;
}

/** The three successive movements that are widest together, in semitones. Our choice: fewer are padded with 0. */
export function melodicContour(slopes: readonly Pick<Slope, 'rangeSt'>[]): number[] {
  const runAt = (from: number): number[] =>
    Array.from({ length: CONTOUR_SLOPES }, (_, step) => slopes.at(from + step)?.rangeSt ?? 0);
  const sizeAt = (from: number): number => sum(runAt(from).map(Math.abs));
  let best = 0;
  for (let from = 1; from + CONTOUR_SLOPES <= slopes.length; from++)
    if (sizeAt(from) > sizeAt(best)) best = from;
  return runAt(best);
}

const slopesOfWords = derived((take: Take): Slope[][] => {
  const melody = melodiesOf([take]).at(0);
  return take.speech.words.map((word) => melody?.slopes(word) ?? []);
});

/** Our choice: a duration is normalised as the z-score of its logarithm among the speaker's phones. */
function temporalExtractor(all: readonly Take[]): Extractor {
  const logsOf = (phones: readonly Phone[]): number[] =>
    phones.filter(({ kind }) => kind === 'speech').map(logDuration);
  const scaleOf = (logs: number[]): number[] => [mean(logs), deviation(logs)];
  const speakers = new Map(
    [...groupBy(all, (take) => take.speaker)].map(([speaker, takes]) => [
      speaker,
      scaleOf(takes.flatMap((take) => logsOf(take.speech.phones))),
    ]),
  );
  return ({ speech: { phones, words }, speaker }) => {
    const own = logsOf(phones);
    const [centre, spread] = (own.length < ENOUGH_PHONES && speakers.get(speaker)) || scaleOf(own);
    return words.map(({ phones: { from, to } }) =>
      extremesAndMean(logsOf(phones.slice(from, to)).map((log) => (log - centre) / spread)),
    );
  };
}

function intensities({ speech, energyDb = new Float32Array(), voice }: Take): number[][] {
  const { meanDb = NaN, deviationDb = NaN } = voice?.energy ?? {};
  return speech.words.map(({ start, end }) => {
    const frames = energyDb.subarray(frameAt(start, energyDb.length), frameAt(end, energyDb.length));
    return extremesAndMean(Array.from(frames, (db) => (db - meanDb) / deviationDb));
  });
}

function extremesAndMean(values: readonly number[]): number[] {
  const sorted = values.toSorted((a, b) => a - b);
  return [sorted.at(-1) ?? NaN, sorted.at(0) ?? NaN, mean(values)];
}
