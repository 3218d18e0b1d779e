import { lazy } from '../../base/collections';
import {
  ABSENT_CONSTANTS_AT,
  FRAME_WIDTH,
  LINK_WIDTH,
  LOG_LEAVE_AT,
  LOG_STAY_AT,
  LONG_SPAN_REACH,
  PITCH_AT,
  PITCH_STREAMS,
  PRECISIONS_AT,
  PRESENT_CONSTANTS_AT,
  SPECTRUM_CONSTANT_AT,
  SPECTRUM_DIMENSIONS,
  STATE_WIDTH,
  STATIC_CEPSTRA,
} from '../../kernels/assembly/shared/cdm-layout';
import code from '../../kernels/generated/cdm';
import { Kernel } from '../../kernels/load';
import type { Chain, FrameRange } from './chain';
import type { Observations } from './context';
import type { States, StreamWeights } from './model';

export const [FLOAT_BYTES, DOUBLE_BYTES] = [4, 8];
/** No real voiced run is longer. */
const MAX_RUN_FRAMES = 1000;
/** A window's frames, before and after the first that is asked for. */
const WINDOW = { before: 256, after: 2048 };
const FRAME_BYTES = FRAME_WIDTH * FLOAT_BYTES;

/** The full feature vectors of some of a sound's frames, in the kernel's memory. */
export interface Frames extends FrameRange {
  /** Where frame 0 would be. It may be negative: the kernel's addresses wrap around. */
  readonly address: number;
  readonly hasSpectrum: boolean;
}

/** A chain in the kernel's memory, with the log density of every frame in each link's window. */
interface ScoredChain {
  readonly links: number;
  readonly linkCount: number;
  readonly densities: number;
  readonly cellCount: number;
}

/** The CDM kernel, with the steps that training and decoding share. Its memory is a stack: see `within`. */
export class Engine extends Kernel {
  private window?: { readonly sound: Observations; readonly frames: Frames; readonly mark: number };

  constructor() {
    super(code);
  }

  /** The address of the first state. */
  loadStates(states: States, weights: StreamWeights): number {
    const table = new Float32Array(states.stay.length * STATE_WIDTH);
    for (let state = 0; state < states.stay.length; state++) {
      writeState(table.subarray(state * STATE_WIDTH, (state + 1) * STATE_WIDTH), states, state, weights);
    }
    return this.copyIn(table);
  }

  /** Builds only the frames of a range, so that a long recording costs no more than its pieces. */
  loadFrames({ pitch, cepstra }: Observations, usesSpectrum: boolean, range: FrameRange): Frames {
    // A frame's features depend on those around it, and on where its voiced run began.
    let from = Math.max(0, range.from - LONG_SPAN_REACH);
    while (from > Math.max(0, range.from - MAX_RUN_FRAMES) && !Number.isNaN(pitch[from])) from--;
    const to = Math.min(pitch.length, range.to + LONG_SPAN_REACH);
    const count = Math.max(0, to - from);
    const first = this.reserve(count * FRAME_BYTES);
    const hasSpectrum = usesSpectrum && cepstra !== undefined;
    this.within(() => {
      this.exports.buildPitchStreams(this.copyIn(pitch.subarray(from, to)), count, first);
      if (!hasSpectrum) return;
      const [means, deviations] = [this.copyIn(cepstra.means), this.copyIn(cepstra.deviations)];
      const statics = this.copyIn(cepstra.values.subarray(from * STATIC_CEPSTRA, to * STATIC_CEPSTRA));
      this.exports.buildSpectrum(statics, count, means, deviations, first);
    });
    return { ...range, address: first - from * FRAME_BYTES, hasSpectrum };
  }

  /** Frames that hold a range. They stay on top of the stack for the next call, so never call this `within`. */
  windowOf(sound: Observations, usesSpectrum: boolean, { from, to }: FrameRange): Frames {
    const { window } = this;
    if (window?.sound === sound && window.frames.from <= from && to <= window.frames.to) return window.frames;
    const mark = window?.mark ?? this.reserve(0);
    this.release(mark);
    const range = { from: Math.max(0, from - WINDOW.before), to: Math.max(to, from + WINDOW.after) };
    this.window = { sound, frames: this.loadFrames(sound, usesSpectrum, range), mark };
    return this.window.frames;
  }

  /** @param tiedStates The tied state of each link, counted from the address `states`. */
  scoreChain(chain: Chain, tiedStates: ArrayLike<number>, states: number, frames: Frames): ScoredChain {
    const linkCount = chain.firstFrames.length;
    const links = this.reserve(linkCount * LINK_WIDTH * FLOAT_BYTES);
    const fields = this.ints(links, linkCount * LINK_WIDTH);
    let cellCount = 0;
    for (let link = 0, at = 0; link < linkCount; link++) {
      fields[at++] = states + tiedStates[link] * STATE_WIDTH * FLOAT_BYTES;
      fields[at++] = chain.firstFrames[link];
      fields[at++] = chain.endFrames[link];
      fields[at++] = cellCount;
      cellCount += chain.endFrames[link] - chain.firstFrames[link];
    }
    const densities = this.reserve(cellCount * DOUBLE_BYTES);
    this.exports.scoreChain(links, linkCount, frames.address, Number(frames.hasSpectrum), densities);
    return { links, linkCount, densities, cellCount };
  }

  /** The addresses of the log forward and backward probabilities, and the chain's log-likelihood. */
  forwardBackward(chain: ScoredChain): { alphas: number; betas: number; logLikelihood: number } {
    const { links, linkCount, densities, cellCount } = chain;
    const [alphas, betas] = [this.reserve(cellCount * DOUBLE_BYTES), this.reserve(cellCount * DOUBLE_BYTES)];
    this.exports.backward(links, linkCount, densities, betas);
    return { alphas, betas, logLikelihood: this.exports.forward(links, linkCount, densities, alphas) };
  }

  /** The frame at which the best path enters each link. */
  viterbi({ links, linkCount, densities, cellCount }: ScoredChain): {
    starts: Int32Array;
    logLikelihood: number;
  } {
    const [scores, starts] = [this.reserve(cellCount * DOUBLE_BYTES), this.reserve(linkCount * FLOAT_BYTES)];
    const logLikelihood = this.exports.viterbi(links, linkCount, densities, scores, starts);
    return { starts: this.ints(starts, linkCount).slice(), logLikelihood };
  }
}

/** For work that needs no model. */
export const sharedEngine = lazy(() => new Engine());

function writeState(out: Float32Array, states: States, state: number, weights: StreamWeights): void {
  /** Writes one dimension's Gaussian, and returns its weighted log normaliser. */
  const writeGaussian = (dimension: number, weight: number): number => {
    const variance = states.variances[state * FRAME_WIDTH + dimension];
    out[dimension] = states.means[state * FRAME_WIDTH + dimension];
    out[PRECISIONS_AT + dimension] = weight / (2 * variance);
    return -0.5 * weight * Math.log(2 * Math.PI * variance);
  };
  for (let dimension = 0; dimension < SPECTRUM_DIMENSIONS && weights.spectrum > 0; dimension++) {
    out[SPECTRUM_CONSTANT_AT] += writeGaussian(dimension, weights.spectrum);
  }
  weights.pitch.forEach((weight, stream) => {
    const voicing = states.voicing[state * PITCH_STREAMS + stream];
    out[PRESENT_CONSTANTS_AT + stream] =
      weight * Math.log(voicing) + writeGaussian(PITCH_AT + stream, weight);
    out[ABSENT_CONSTANTS_AT + stream] = weight * Math.log(1 - voicing);
  });
  out[LOG_STAY_AT] = Math.log(states.stay[state]);
  out[LOG_LEAVE_AT] = Math.log(1 - states.stay[state]);
}
