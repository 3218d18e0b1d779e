import { STATE_WIDTH } from '../../kernels/assembly/shared/cdm-layout';
import type { FrameRange } from './chain';
import type { Observations } from './context';
import { Engine, FLOAT_BYTES } from './engine';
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

  /** For each group of states and each frame of a range, the highest log density that any of the group gives it. */
  best(groups: readonly (readonly number[])[], sound: Observations, range: FrameRange): Float32Array[] {
    const { address, hasSpectrum } = this.windowOf(sound, this.usesSpectrum, range);
    const count = Math.max(0, range.to - range.from);
    const scores = this.filled(groups.length * count, (first) => {
      this.floats(first, groups.length * count).fill(-Infinity);
      groups.forEach((states, group) => {
        const own = first + group * count * FLOAT_BYTES;
        for (const state of states)
          this.exports.raiseScores(
            this.addressOf(state),
            address,
            range.from,
            range.to,
            Number(hasSpectrum),
            own,
          );
      });
    });
    return groups.map((_states, group) => scores.subarray(group * count, (group + 1) * count));
  }

  protected addressOf(state: number): number {
    return this.states + state * STATE_WIDTH * FLOAT_BYTES;
  }
}
