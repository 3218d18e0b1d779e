import { firstWhere, mean } from '../../base/numbers';
import type { TimeRange } from '../../base/units';
import type { Take } from '../../prosody/take';

/** Praat takes full scale for 1 Pa, and counts decibels from 20 µPa. */
const FULL_SCALE_DB = 20 * Math.log10(1 / 2e-5);

/** What a stretch's F0 is set against, and how loud the stretch is. */
export interface ProsodicMeasures {
  readonly speakerMeanSt: number;
  readonly speakerDeviationSt: number;
  readonly peak: Anchors;
  readonly valley: Anchors;
  /** The mean of the energy, not of its decibels. */
  readonly meanDb: number;
  readonly maxDb: number;
}

/** The syllable that holds a time, and its vowel. */
export interface Anchors {
  readonly syllable?: TimeRange;
  readonly vowel?: TimeRange;
}

/** `frames` are the stretch's; `to` is exclusive. */
export function prosodicMeasures(
  take: Take,
  frames: { from: number; to: number },
  times: { maxTime: number; minTime: number },
): ProsodicMeasures {
  const levels = Array.from(
    take.energyDb?.subarray(frames.from, frames.to) ?? [],
    (db) => db + FULL_SCALE_DB,
  );
  return {
    speakerMeanSt: take.voice?.meanSt ?? NaN,
    speakerDeviationSt: take.voice?.deviationSt ?? NaN,
    peak: anchorsAt(take, times.maxTime),
    valley: anchorsAt(take, times.minTime),
    meanDb: 10 * Math.log10(mean(levels.map((db) => 10 ** (db / 10)))),
    maxDb: levels.reduce((most, db) => Math.max(most, db), -Infinity),
  };
}

function anchorsAt({ speech: { syllables, phones } }: Take, time: number): Anchors {
  const syllable = syllables.at(firstWhere(syllables.length, (at) => syllables[at].end > time));
  if (!syllable || !(syllable.start <= time)) return {};
  const nuclei = phones.slice(syllable.phones.from, syllable.phones.to).filter(({ isNucleus }) => isNucleus);
  return {
    syllable: { start: syllable.start, end: syllable.end },
    vowel: nuclei.length > 0 ? { start: nuclei[0].start, end: nuclei[nuclei.length - 1].end } : undefined,
  };
}
