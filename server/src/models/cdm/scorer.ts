import { derived } from '../../base/collections';
import { STATE_WIDTH, STATES_PER_SEGMENT } from '../../kernels/assembly/shared/cdm-layout';
import type { FrameRange } from './chain';
import type { Segment, Observations } from './context';
import { Engine, FLOAT_BYTES, type Frames } from './engine';
import type { CdmModel } from './model';
import { type Prosody, Tying } from './tying';

export type { Prosody };

const LANES = 4;
const WINDOW_FRAMES = 2000;
/** A score strip starts with its state's two transitions. */
const STRIP_HEADER = 2;

/** A model's likelihoods of stretches of sound. */
export class Scorer {
  readonly tying: Tying;
  private readonly engine = new Engine();
  private readonly states: number;
  private readonly windowAddress: number;
  private loaded?: { readonly sound: Observations; readonly frames: Frames };

  /** Each model's scorer is made once. */
  static readonly of = derived((model: CdmModel) => new Scorer(model));

  private constructor(private readonly model: CdmModel) {
    this.tying = new Tying(model);
    this.states = this.engine.loadStates(model, model.weights);
    this.windowAddress = this.engine.reserve(0);
  }

  /** The best path's log-likelihood of a segment under each prosody, in place of its own. */
  scoreAlternatives(sound: Observations, segment: Segment, prosodies: readonly Prosody[]): Float32Array {
    const { engine, tying } = this;
    const range = widened(segment, sound.pitch.length);
    if (range.to - range.from < STATES_PER_SEGMENT) return new Float32Array(prosodies.length);
    const frames = this.framesOf(sound, range);
    return engine.within(() => {
      // The last vector is padded with address 0, which is readable.
      const padded = LANES * Math.ceil(prosodies.length / LANES);
      const triples = new Int32Array(padded * STATES_PER_SEGMENT);
      const code = tying.coder.encode(segment);
      for (let state = 0; state < STATES_PER_SEGMENT; state++) {
        tying.forEachState(code, prosodies, state, (tied, members) => {
          const strip = this.scoreStrip(tied, frames, range);
          for (const member of members) triples[member * STATES_PER_SEGMENT + state] = strip;
        });
      }
      const scores = engine.reserve(padded * FLOAT_BYTES);
      engine.exports.scoreTriples(engine.copyIn(triples), padded, range.to - range.from, scores);
      return engine.floats(scores, prosodies.length).slice();
    });
  }

  /** Every tied state's log density of each frame of a range, by state. */
  densities(sound: Observations, range: FrameRange): Float32Array[] {
    const frames = this.framesOf(sound, range);
    return Array.from(this.model.stay, (_stay, tied) =>
      this.engine.within(() => {
        const strip = this.scoreStrip(tied, frames, range);
        return this.engine.floats(strip + STRIP_HEADER * FLOAT_BYTES, range.to - range.from).slice();
      }),
    );
  }

  private scoreStrip(tied: number, frames: Frames, { from, to }: FrameRange): number {
    const strip = this.engine.reserve((STRIP_HEADER + to - from) * FLOAT_BYTES);
    const state = this.states + tied * STATE_WIDTH * FLOAT_BYTES;
    this.engine.exports.scoreFrames(state, frames.address, from, to, Number(frames.hasSpectrum), strip);
    return strip;
  }

  /** The latest window of frames stays on top of the engine's stack. */
  private framesOf(sound: Observations, { from, to }: FrameRange): Frames {
    const { engine, loaded } = this;
    if (loaded?.sound === sound && loaded.frames.from <= from && to <= loaded.frames.to) return loaded.frames;
    engine.release(this.windowAddress);
    const range = { from, to: Math.max(to, from + WINDOW_FRAMES) };
    this.loaded = { sound, frames: engine.loadFrames(sound, this.model.weights.spectrum > 0, range) };
    return this.loaded.frames;
  }
}

/** A path needs a frame for each state, so a shorter segment borrows from around it. */
function widened({ from, to }: FrameRange, frameCount: number): FrameRange {
  const missing = STATES_PER_SEGMENT - (to - from);
  if (missing <= 0) return { from, to };
  const start = Math.max(0, Math.min(from - (missing >> 1), frameCount - STATES_PER_SEGMENT));
  return { from: start, to: Math.min(frameCount, start + STATES_PER_SEGMENT) };
}
