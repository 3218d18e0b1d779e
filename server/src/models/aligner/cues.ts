// What each frame of a recording can physically be. Nothing here is learned, so no habit of a corpus's labels hides it.
import { CUE_WIDTH, SILENCE } from '../../kernels/assembly/shared/aligner-layout';
import { bandWeights, CEPSTRA_PER_FRAME, lifterOf } from '../../signal/acoustics';
import type { FrameRange } from '../cdm/chain';
import { FLOAT_BYTES, sharedEngine } from '../cdm/engine';
import { SOUND_TABLE, VOWEL } from './sounds';

/** The mel bands of SoundKind's three. */
const BANDS = [bandWeights(0, 3), bandWeights(3, 15), bandWeights(17, 23)];
/** So many cepstra describe formants, and not single harmonics. */
const FORMANT_CEPSTRA = 9;
const WEIGHTS = Float32Array.from(
  Array.from({ length: CEPSTRA_PER_FRAME }, (_, order) => [
    ...BANDS.map((weights) => weights[order]),
    order < FORMANT_CEPSTRA ? 1 / lifterOf(order) : 0,
  ]).flat(),
);

/** The physical evidence in a range of frames. Its methods count frames from the start of the recording. */
export class Cues {
  private readonly rows: Float32Array;

  constructor(
    cepstra: Float32Array,
    hz: Float32Array,
    readonly range: FrameRange,
  ) {
    const [engine, { from, to }] = [sharedEngine(), range];
    this.rows = engine.filled((to - from) * CUE_WIDTH, (rows) => {
      // A PitchTier's track may end before its recording.
      const voicing = new Float32Array(to - from);
      voicing.set(hz.subarray(from, to));
      engine.exports.measureCues(
        engine.copyIn(cepstra.subarray(from * CEPSTRA_PER_FRAME, to * CEPSTRA_PER_FRAME)),
        engine.copyIn(voicing),
        to - from,
        engine.copyIn(WEIGHTS),
        engine.copyIn(SOUND_TABLE),
        engine.reserve(5 * (to - from) * FLOAT_BYTES),
        rows,
      );
    });
  }

  /** As the kernel reads them. */
  rowsOf({ from, to }: FrameRange): Float32Array {
    return this.rows.subarray((from - this.range.from) * CUE_WIDTH, (to - this.range.from) * CUE_WIDTH);
  }

  /** 0 where a frame may well be of a kind of sound, and about -3 for a vowel in silence or the reverse. */
  fit(sound: number, frame: number): number {
    return this.rows[(frame - this.range.from) * CUE_WIDTH + sound];
  }

  /** Many frames are neither silent nor spoken. */
  isSilent(frame: number): boolean {
    return this.fit(SILENCE, frame) > -0.15;
  }

  /** Voiced, and nearly as loud as a vowel: no breath or echo, and nobody in the background. */
  isSpoken(frame: number): boolean {
    return this.fit(VOWEL, frame) > -0.5 && this.fit(SILENCE, frame) < -1.2;
  }
}
