import type { FrameRange } from './chain';
import type { Observations } from './context';
import { Engine } from './engine';
import type { States, StreamWeights } from './model';

/** An engine that keeps one model's states. */
export class Densities extends Engine {
  /** The address of the first. */
  readonly states: number;
  protected readonly usesSpectrum: boolean;

  constructor(model: States & { readonly weights: StreamWeights }) {
    super();
    this.states = this.loadStates(model, model.weights);
    this.usesSpectrum = model.weights.spectrum > 0;
  }

  /** For each frame of a range, the highest log density that any of some states gives it. */
  best(states: readonly number[], sound: Observations, range: FrameRange): Float32Array {
    const { address, hasSpectrum } = this.windowOf(sound, this.usesSpectrum, range);
    return this.filled(range.to - range.from, (scores) => {
      const chosen = this.copyIn(new Int32Array(states));
      this.exports.scoreBest(
        this.states,
        chosen,
        states.length,
        address,
        range.from,
        range.to,
        Number(hasSpectrum),
        scores,
      );
    });
  }
}
