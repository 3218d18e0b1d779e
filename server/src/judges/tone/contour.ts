// Each syllable's F0, loudness and length beside its neighbours', as the features of a network. Nothing here reads a tone.
import { clamp, mean } from '../../base/numbers';
import type { FrameRange } from '../../models/cdm/chain';
import { framesOf, type HeardTake, soundOf } from '../cdm/sound';
import { endsRun, finalStart } from '../cdm/units';
import { partMeans, withGapsFilled } from './final-pitch';

/** Initials by how they disturb F0: sonorants, unaspirated stops and affricates, aspirated ones, and fricatives. */
const INITIAL_CLASSES = [/^$/, /^[mnlr]$/, /^([bdgjz]|zh)$/, /^([ptkqc]|ch)$/, /^([fshx]|sh)$/];
/** Syllables on each side that set the local register, loudness and tempo. */
const LOCAL_SYLLABLES = 4;

const NO_FRAMES: FrameRange = { from: 0, to: 0 };

export const CONTOUR_WIDTH = 89;

interface Measured {
  readonly initial: FrameRange;
  readonly final: FrameRange;
  /** Over the final, in the speaker's deviations; NaN if it has no F0. */
  readonly pitch: number;
  readonly energy: number;
  readonly logDuration: number;
}

/** CONTOUR_WIDTH features for each syllable. */
export function contourFeatures(take: HeardTake): Float32Array {
  const { speech } = take;
  const { syllables } = speech;
  const sound = soundOf(take);
  const { pitch } = sound;
  const { energyDb = [], voice } = take;
  const voicing = (range: FrameRange, count: number): number[] => partMeans(pitch, range, count, 'presence');
  const energy = (range: FrameRange, count: number): number[] =>
    partMeans(energyDb, range, count).map((db) => db / (voice.energy?.deviationDb ?? NaN));

  const measured = syllables.map((syllable): Measured => {
    const split = finalStart(speech, syllable);
    const final = framesOf({ start: split, end: syllable.end }, sound);
    return {
      initial: framesOf({ start: syllable.start, end: split }, sound),
      final,
      pitch: partMeans(pitch, final, 1)[0],
      energy: energy(final, 1)[0],
      logDuration: Math.log(Math.max(0.02, syllable.end - syllable.start)),
    };
  });

  const rows = new Float32Array(syllables.length * CONTOUR_WIDTH);
  measured.forEach((own, index) => {
    const around = measured.slice(Math.max(0, index - LOCAL_SYLLABLES), index + LOCAL_SYLLABLES + 1);
    const [register, loudness, tempo] = (['pitch', 'energy', 'logDuration'] as const).map((name) =>
      mean(around.map((other) => other[name]).filter(Number.isFinite)),
    );
    const centre = Number.isFinite(own.pitch) ? own.pitch : register;
    const shape = (range: FrameRange, count: number): number[] =>
      withGapsFilled(partMeans(pitch, range, count)).map((value) => value - centre);
    const neighbour = (offset: number, isCut: boolean): number[] => {
      const other = measured[index + offset] as Measured | undefined;
      const { initial, final } = other ?? { initial: NO_FRAMES, final: NO_FRAMES };
      return [
        Number(isCut),
        ...shape(final, 6),
        ...shape(initial, 2),
        ...voicing(final, 3),
        ...energy(final, 2).map((value) => value - own.energy),
        (other?.logDuration ?? NaN) - tempo,
        (measured[index + 2 * offset]?.pitch ?? NaN) - centre,
      ];
    };
    const finalShape = shape(own.final, 10);
    const row = [
      own.pitch,
      own.pitch - register,
      ...finalShape,
      ...finalShape.slice(1).map((value, at) => clamp(value - finalShape[at], -0.6, 0.6)),
      ...shape(own.initial, 3),
      ...voicing(own.final, 6),
      ...voicing(own.initial, 2),
      ...partMeans(take.pitch.doubtful, own.final, 3),
      ...energy(own.final, 6).map((value) => value - own.energy),
      own.energy - loudness,
      own.logDuration - tempo,
      Math.log(own.final.to - own.final.from + 1),
      Math.log(Math.min(index, 12) + 1),
      Math.log(Math.min(syllables.length - index, 12)),
      ...neighbour(-1, index === 0 || endsRun(syllables, index - 1)),
      ...neighbour(1, endsRun(syllables, index)),
      ...[index, index + 1].flatMap((at) =>
        INITIAL_CLASSES.map((pattern) => Number(pattern.test(syllables[at]?.initial ?? '-'))),
      ),
      Number(/ng?r?$/.test(syllables[index].final)),
    ];
    rows.set(row, index * CONTOUR_WIDTH);
  });
  return rows;
}
