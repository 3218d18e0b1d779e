import { getOrAdd, lazy } from '../base/collections';
import filtersKernel from '../kernels/generated/filters';
import { Kernel } from '../kernels/load';
import { FRAME_STEP_SEC, frameTime } from './acoustics';

/** A windowed sinc. More zero crossings make it steeper and slower. */
export interface LowPass {
  readonly cutoffHz: number;
  readonly zeroCrossings: number;
}

interface FilterBank {
  readonly weights: Float32Array;
  readonly tapCount: number;
  readonly tapsBefore: number;
  readonly phaseCount: number;
}

/** Enough to be exact between all usual rates. Between others, samples are taken up to 1/1280 of a step off. */
const MOST_PHASES = 640;
/** Filters and windows may reach this far past the ends. The end samples are held there, so a DC offset makes no click. */
const PADDING_SEC = 0.05;

const filters = lazy(() => new Kernel(filtersKernel));
const filterBanks = new Map<string, FilterBank>();

/** Kaldi's interpolation filter, a sinc under a Hann window, at a distance in seconds. */
export function impulseResponse(sec: number, { cutoffHz, zeroCrossings }: LowPass): number {
  const angle = 2 * Math.PI * cutoffHz * sec;
  if (Math.abs(angle) >= Math.PI * zeroCrossings) return 0;
  if (angle === 0) return 2 * cutoffHz;
  return ((Math.sin(angle) / (Math.PI * sec)) * (1 + Math.cos(angle / zeroCrossings))) / 2;
}

/** Samples in the kernel's memory. There is room for one at a time: making a Waveform ends the one before. */
export class Waveform {
  private readonly kernel = filters();
  private readonly address: number;
  private readonly origin: number;
  readonly durationSec: number;

  /** @param originFraction Where time 0 lies between the first two samples. */
  constructor(
    samples: Float32Array,
    readonly sampleRate: number,
    originFraction = 0,
  ) {
    const padding = Math.ceil(PADDING_SEC * sampleRate);
    this.kernel.release();
    this.address = this.kernel.reserve(4 * (samples.length + 2 * padding));
    const padded = this.kernel.floats(this.address, samples.length + 2 * padding);
    padded
      .fill(samples[0], 0, padding)
      .fill(samples[samples.length - 1], -padding)
      .set(samples, padding);
    this.origin = padding + originFraction;
    this.durationSec = (samples.length - originFraction) / sampleRate;
  }

  /** Like every result of a Waveform, it lasts until the next call. */
  resample(outputRate: number, lowPass: LowPass): Float32Array {
    const count = Math.ceil(this.durationSec * outputRate - 1e-6);
    if (outputRate === this.sampleRate && lowPass.cutoffHz >= outputRate / 2)
      return this.kernel.floats(this.address + 4 * Math.round(this.origin), count);
    const key = [this.sampleRate, outputRate, lowPass.cutoffHz, lowPass.zeroCrossings].join();
    const bank = getOrAdd(filterBanks, key, () => designFilterBank(this.sampleRate, outputRate, lowPass));
    const [weights, output] = [this.kernel.copyIn(bank.weights), this.kernel.reserve(4 * count)];
    const [first, step] = [this.origin - bank.tapsBefore, this.sampleRate / outputRate];
    this.kernel.exports.resample(
      this.address,
      output,
      count,
      first,
      step,
      weights,
      bank.tapCount,
      bank.phaseCount,
    );
    return this.kernel.floats(output, count);
  }

  /** The variance of the samples in a window around each frame's centre. */
  framePower(frameCount: number, widthSec: number): Float32Array {
    const output = this.kernel.reserve(4 * frameCount);
    const first = this.origin + (frameTime(0) - widthSec / 2) * this.sampleRate;
    const [step, width] = [FRAME_STEP_SEC * this.sampleRate, Math.round(widthSec * this.sampleRate)];
    this.kernel.exports.measurePower(this.address, output, frameCount, first, step, width);
    return this.kernel.floats(output, frameCount);
  }
}

function designFilterBank(inputRate: number, outputRate: number, lowPass: LowPass): FilterBank {
  let phaseCount = 1;
  while (phaseCount < MOST_PHASES && (phaseCount * inputRate) % outputRate !== 0) phaseCount++;
  const reach = Math.ceil((inputRate * lowPass.zeroCrossings) / (2 * lowPass.cutoffHz));
  const [tapsBefore, tapCount] = [reach - 1, 4 * Math.ceil(reach / 2)];
  const weights = Float32Array.from({ length: (phaseCount + 1) * tapCount }, (_, index) => {
    const distance = (index % tapCount) - tapsBefore - Math.floor(index / tapCount) / phaseCount;
    return impulseResponse(distance / inputRate, lowPass) / inputRate;
  });
  return { weights, tapCount, tapsBefore, phaseCount };
}
