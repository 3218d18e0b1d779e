import { derived } from '../../base/collections';
import { STATES_PER_SEGMENT } from '../../kernels/assembly/shared/cdm-layout';
import type { FrameRange } from './chain';
import type { Segment, Observations } from './context';
import { Densities } from './densities';
import { FLOAT_BYTES } from './engine';
import type { CdmModel } from './model';
import { type Prosody, Tying } from './tying';

export type { Prosody };

const LANES = 4;
/** A score strip starts with its state's two transitions. */
const STRIP_HEADER = 2;

/** A model's likelihoods of stretches of sound. */
export class Scorer extends Densities {
  readonly tying: Tying;

  /** Each model's scorer is made once. */
  static readonly of = derived((model: CdmModel) => new Scorer(model));

  private constructor(model: CdmModel) {
    super(model);
    this.tying = new Tying(model);
  }

  /** The best path's log-likelihood of a segment under each prosody, in place of its own. */
  scoreAlternatives(sound: Observations, segment: Segment, prosodies: readonly Prosody[]): Float32Array {
    const { exports, tying } = this;
    const { from, to } = widened(segment, sound.pitch.length);
    if (to - from < STATES_PER_SEGMENT) return new Float32Array(prosodies.length);
    const frames = this.windowOf(sound, this.usesSpectrum, { from, to });
    return this.filled(prosodies.length, (scores) => {
      // The last vector is padded with address 0, which is readable.
      const padded = LANES * Math.ceil(prosodies.length / LANES);
      const triples = new Int32Array(padded * STATES_PER_SEGMENT);
      const code = tying.coder.encode(segment);
      for (let state = 0; state < STATES_PER_SEGMENT; state++) {
        tying.forEachState(code, prosodies, state, (tied, members) => {
          const strip = this.reserve((STRIP_HEADER + to - from) * FLOAT_BYTES);
          exports.scoreFrames(
            this.addressOf(tied),
            frames.address,
            from,
            to,
            Number(frames.hasSpectrum),
            strip,
          );
          for (const member of members) triples[member * STATES_PER_SEGMENT + state] = strip;
        });
      }
      exports.scoreTriples(this.copyIn(triples), padded, to - from, scores);
    });
  }
}

/** A path needs a frame for each state, so a shorter segment borrows from around it. */
function widened({ from, to }: FrameRange, frameCount: number): FrameRange {
  const missing = STATES_PER_SEGMENT - (to - from);
  if (missing <= 0) return { from, to };
  const start = Math.max(0, Math.min(from - (missing >> 1), frameCount - STATES_PER_SEGMENT));
  return { from: start, to: Math.min(frameCount, start + STATES_PER_SEGMENT) };
}
