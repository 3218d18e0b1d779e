import { hzToSt, stToHz, type TimeRange } from '../../base/units';
import type { FrameRange } from '../../models/cdm/chain';
import type { Observations } from '../../models/cdm/context';
import type { Take, Voice } from '../../prosody/take';
import { CEPSTRA_PER_FRAME, frameAt, type PitchTrack } from '../../signal/acoustics';

/** A take with F0, which is the least that the acoustic models need. */
export type HeardTake = Take & { readonly pitch: PitchTrack; readonly voice: Voice };

export function canModel(take: Take): take is HeardTake {
  return take.pitch !== undefined && take.voice !== undefined;
}

/** Frames on each side that F0 is averaged over. Derivatives over three frames would otherwise be mostly jitter. */
const SMOOTHING_REACH = 2;

/** F0 that is further from the speaker's mean than both of these is creak, or the tracker's mistake. */
const [MIN_REACH_ST, REACH_IN_DEVIATIONS] = [12, 4];

/** Editing labels makes a new take of the same track and voice, whose sound is still good. */
const sounds = new WeakMap<PitchTrack, { voice: Voice; cepstra?: Float32Array; sound: Observations }>();

/** A take's static features, normalised by its speaker. Doubtful F0 counts as unvoiced. */
export function soundOf({ pitch, cepstra, voice }: HeardTake): Observations {
  const known = sounds.get(pitch);
  if (known?.voice === voice && known.cepstra === cepstra) return known.sound;

  // A PitchTier's track may be a little longer or shorter than its recording.
  const frameCount = cepstra ? cepstra.length / CEPSTRA_PER_FRAME : pitch.hz.length;
  const reachSt = Math.max(MIN_REACH_ST, REACH_IN_DEVIATIONS * voice.deviationSt);
  const normalised = new Float32Array(frameCount).fill(NaN);
  for (let frame = 0; frame < frameCount; frame++) {
    const hz = pitch.hz[frame];
    if (!(hz > 0) || pitch.doubtful[frame]) continue;
    const offsetSt = hzToSt(hz) - voice.meanSt;
    if (Math.abs(offsetSt) <= reachSt) normalised[frame] = offsetSt / voice.deviationSt;
  }
  const sound = {
    pitch: smoothed(normalised),
    cepstra: cepstra && voice.cepstra && { values: cepstra, ...voice.cepstra },
  };
  sounds.set(pitch, { voice, cepstra, sound });
  return sound;
}

/** A moving mean over the voiced frames. Unvoiced frames stay so. */
function smoothed(pitch: Float32Array): Float32Array {
  return pitch.map((value, frame) => {
    if (Number.isNaN(value)) return NaN;
    let [total, count] = [0, 0];
    for (
      let other = Math.max(0, frame - SMOOTHING_REACH);
      other <= frame + SMOOTHING_REACH && other < pitch.length;
      other++
    ) {
      if (Number.isNaN(pitch[other])) continue;
      total += pitch[other];
      count++;
    }
    return total / count;
  });
}

/** Undoes the normalisation of F0. */
export function hzOf(normalised: number, voice: Voice): number {
  return stToHz(voice.meanSt + normalised * voice.deviationSt);
}

export function framesOf({ start, end }: TimeRange, sound: Observations): FrameRange {
  const from = frameAt(start, sound.pitch.length);
  return { from, to: Math.max(from, frameAt(end, sound.pitch.length)) };
}
