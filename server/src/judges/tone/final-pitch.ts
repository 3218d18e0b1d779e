import { mean } from '../../base/numbers';
import type { TimeRange } from '../../base/units';
import type { FrameRange } from '../../models/cdm/chain';
import type { Speech } from '../../prosody/speech';
import { framesOf, type HeardTake, soundOf } from '../cdm/sound';
import { finalStart } from '../cdm/units';

/** A final needs this many frames of trusted F0, and they must be this share of it, for its contour to count. */
const MIN_CLEAR_FRAMES = 3;
const MIN_CLEAR_SHARE = 0.4;
/** So many are enough in any final: an aligner often stretches the last vowel into the silence. */
const AMPLE_FRAMES = 6;
const MAX_DOUBTFUL_SHARE = 0.25;

export function finalOf(speech: Speech, syllable: number): TimeRange {
  return { start: finalStart(speech, speech.syllables[syllable]), end: speech.syllables[syllable].end };
}

/** False for creak, octave errors, whisper and finals too short to show a contour. */
export function hasClearPitch(take: HeardTake, syllable: number): boolean {
  const sound = soundOf(take);
  const { from, to } = framesOf(finalOf(take.speech, syllable), sound);
  const clear = sound.pitch.subarray(from, to).filter(Number.isFinite).length;
  return (
    clear >= Math.max(MIN_CLEAR_FRAMES, Math.min(AMPLE_FRAMES, MIN_CLEAR_SHARE * (to - from))) &&
    mean(take.pitch.doubtful.subarray(from, to)) <= MAX_DOUBTFUL_SHARE
  );
}

/** A final's F0 at even steps, in semitones from the speaker's mean. */
export function finalContourSt(take: HeardTake, syllable: number, steps: number): number[] {
  const sound = soundOf(take);
  const contour = partMeans(sound.pitch, framesOf(finalOf(take.speech, syllable), sound), steps);
  return withGapsFilled(contour).map((value) => value * take.voice.deviationSt);
}

/** The means of a track, or of its having a value, over `count` equal parts of a range. A part with no values is NaN. */
export function partMeans(
  track: ArrayLike<number>,
  { from, to }: FrameRange,
  count: number,
  of: 'value' | 'presence' = 'value',
): number[] {
  const means: number[] = [];
  const length = (to - from) / count;
  for (let part = 0; part < count; part++) {
    let total = 0;
    let frames = 0;
    for (
      let frame = Math.floor(from + part * length);
      frame < Math.min(to, from + (part + 1) * length);
      frame++
    ) {
      const isPresent = Number.isFinite(track[frame]);
      if (!isPresent && of === 'value') continue;
      total += of === 'value' ? track[frame] : Number(isPresent);
      frames++;
    }
    means.push(total / frames);
  }
  return means;
}

/** Missing values take the nearest earlier one or, before the first, that. In place. */
export function withGapsFilled(values: number[]): number[] {
  let last = values.find(Number.isFinite) ?? NaN;
  for (let at = 0; at < values.length; at++)
    values[at] = last = Number.isFinite(values[at]) ? values[at] : last;
  return values;
}
