// What the sound says of each juncture: the CDPM's posteriors, pitch reset and loudness. Nothing here reads a break.
import { clamp, mean } from '../../base/numbers';
import { groupBy } from '../../base/collections';
import type { CdmModel } from '../../models/cdm/model';
import { labelJunctures } from '../cdm/decode';
import { framesOf, type HeardTake, soundOf } from '../cdm/sound';
import { column, type Features } from '../features';

const MAX_LOG_RATIO = 8;
/** A dip in loudness is looked for this far on each side of a juncture. */
const DIP_SEC = 0.03;
const DB_PER_UNIT = 8;

/** The usual F0 level of a syllable, in the speaker's deviations, by its tone. */
export type ToneLevels = ReadonlyMap<number, number>;

/** Each syllable's mean F0, in the speaker's deviations; NaN where it has none. */
export function pitchLevels(take: HeardTake, syllables = take.speech.syllables): number[] {
  const sound = soundOf(take);
  return syllables.map((syllable) => {
    const { from, to } = framesOf(syllable, sound);
    const voiced = sound.pitch.subarray(from, to).filter(Number.isFinite);
    return voiced.length >= 3 ? mean(voiced) : NaN;
  });
}

export function fitToneLevels(takes: readonly HeardTake[]): ToneLevels {
  const syllables = takes.flatMap((take) =>
    pitchLevels(take).flatMap((level, index) =>
      Number.isNaN(level) ? [] : { level, tone: toneAt(take, index) },
    ),
  );
  const byTone = [...groupBy(syllables, ({ tone }) => tone)];
  return new Map(byTone.map(([tone, own]) => [tone, mean(own.map(({ level }) => level))]));
}

/** A measure that cannot be taken is 0. */
export function soundFeatures(take: HeardTake, toneLevels: ToneLevels, cdm: CdmModel): Features {
  const { syllables } = take.speech;
  const heights = pitchLevels(take).map((level, index) => level - (toneLevels.get(toneAt(take, index)) ?? 0));
  const posteriors = labelJunctures(cdm, take).map(({ posterior }) =>
    posterior.junctures.map((share) => share + 1e-6),
  );
  const loudness = syllables.slice(1).map((_syllable, index) => loudnessAround(take, index));
  const inner = (valueAt: (index: number) => number): number[] =>
    column(
      syllables,
      (_syllable, index) => index < syllables.length - 1 && clamp(valueAt(index) || 0, -3, 3),
    );
  const logOdds = (share: number, others: number): number =>
    clamp(Math.log(share / others), -MAX_LOG_RATIO, MAX_LOG_RATIO) / 4;
  return {
    cdpm: {
      word: inner((at) => logOdds(posteriors[at][1] + posteriors[at][2], posteriors[at][0])),
      phrase: inner((at) => logOdds(posteriors[at][2], posteriors[at][0] + posteriors[at][1])),
    },
    sound: {
      reset: inner((at) => heights[at + 1] - heights[at]),
      fall: inner((at) => heights[at - 1] - heights[at]),
      rise: inner((at) => heights[at + 2] - heights[at + 1]),
      louder: inner((at) => loudness[at][0] / DB_PER_UNIT),
      dip: inner((at) => loudness[at][1] / DB_PER_UNIT),
    },
  };
}

function toneAt({ speech }: HeardTake, index: number): number {
  return speech.syllables[index].tone?.value ?? 0;
}

/** How much louder the next syllable peaks, and how far the juncture lies below the peaks, in dB. */
function loudnessAround(take: HeardTake, index: number): [number, number] {
  const { energyDb, speech } = take;
  if (!energyDb) return [NaN, NaN];
  const [own, next] = [speech.syllables[index], speech.syllables[index + 1]];
  const [before, after, between] = [own, next, { start: own.end - DIP_SEC, end: own.end + DIP_SEC }].map(
    (range) => {
      const { from, to } = framesOf(range, soundOf(take));
      const frames = energyDb.subarray(from, to);
      return range === own || range === next
        ? frames.reduce((top, db) => Math.max(top, db), frames[0])
        : mean(frames);
    },
  );
  return [after - before, (before + after) / 2 - between - DB_PER_UNIT];
}
