import { lazy } from '../../base/collections';
import pitchKernel from '../../kernels/generated/pitch';
import { Kernel } from '../../kernels/load';
import { type LagGrid, lagGrid, type SearchRange, TAPS } from './lag-grid';

/** The options of Kaldi's tracker. */
export interface TrackerSettings extends SearchRange {
  /** In samples at the tracker's rate; a multiple of 4. */
  readonly window: number;
  /** How many samples before a frame its window starts. Kaldi has 0, which makes low voices seem early. */
  readonly lead: number;
  /** The larger it is, the more a quiet frame follows its loud neighbours. */
  readonly ballast: number;
  /** The cost of a squared change in log F0 from one frame to the next. */
  readonly changePenalty: number;
}

interface Routines {
  setGrid(firstLag: number, lagCount: number, stateCount: number, firstTaps: number, weights: number): void;
  standardise(signal: number, count: number): void;
  correlate(
    signal: number,
    frameCount: number,
    width: number,
    ballast: number,
    plain: number,
    damped: number,
  ): void;
  interpolate(row: number, state: number): number;
  bestState(row: number, gains: number): number;
  search(damped: number, frameCount: number, gains: number, origins: number, path: number): void;
}

const sharedKernel = lazy(() => new Kernel<Routines>(pitchKernel));

/** How periodic each frame is at each F0. There is room for one at a time: making one ends the one before. */
export class Correlogram {
  readonly grid: LagGrid;
  private readonly kernel = sharedKernel();
  private readonly plain: number;
  private readonly damped: number;
  private readonly gains: number;

  /** @param samples At the tracker's rate. */
  constructor(
    samples: Float32Array,
    readonly frameCount: number,
    private readonly settings: TrackerSettings,
  ) {
    const { kernel } = this;
    const { window, lead, ballast } = settings;
    const { firstLag, lagCount, hz, firstTaps, weights } = (this.grid = lagGrid(settings));
    kernel.release();
    kernel.exports.setGrid(firstLag, lagCount, hz.length, kernel.copyIn(firstTaps), kernel.copyIn(weights));
    const signal = kernel.reserve(4 * (lead + samples.length + window + firstLag + lagCount));
    kernel.floats(signal + 4 * lead, samples.length).set(samples);
    kernel.exports.standardise(signal + 4 * lead, samples.length);
    this.plain = kernel.reserve(4 * (frameCount * lagCount + TAPS));
    this.damped = kernel.reserve(4 * (frameCount * lagCount + TAPS));
    this.gains = kernel.reserve(4 * hz.length);
    kernel.exports.correlate(signal, frameCount, window, ballast * window ** 2, this.plain, this.damped);
  }

  /** Sets what the correlation at each F0 is multiplied by in the searches that follow. */
  prefer(weightOf: (hz: number) => number): void {
    const { changePenalty, lagStep } = this.settings;
    const stepCost = changePenalty * Math.log(1 + lagStep) ** 2;
    this.kernel
      .floats(this.gains, this.grid.hz.length)
      .set(this.grid.hz.map((hz) => weightOf(hz) / stepCost));
  }

  /** The normalised cross-correlation, without ballast. */
  correlation(frame: number, state: number): number {
    return this.kernel.exports.interpolate(this.plain + 4 * frame * this.grid.lagCount, state);
  }

  /** The best state of one frame, whatever its neighbours say. */
  bestState(frame: number): number {
    return this.kernel.exports.bestState(this.plain + 4 * frame * this.grid.lagCount, this.gains);
  }

  /** Each frame's state on the cheapest path. */
  bestPath(): Int32Array {
    const { kernel, frameCount } = this;
    const [origins, path] = [
      kernel.reserve(2 * frameCount * this.grid.hz.length),
      kernel.reserve(4 * frameCount),
    ];
    kernel.exports.search(this.damped, frameCount, this.gains, origins, path);
    return kernel.ints(path, frameCount).slice();
  }
}
