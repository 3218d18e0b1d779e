import { lazy } from '../base/collections';
import cepstraKernel from '../kernels/generated/cepstra';
import { Kernel } from '../kernels/load';
import { BAND_COUNT, CEPSTRA_PER_FRAME, cosineOf, lifterOf } from './acoustics';
import type { Waveform } from './waveform';

/** Every recording is brought to this rate first, so that cepstra compare across rates. */
const SAMPLE_RATE = 16_000;
const STEP_SAMPLES = 160;
const WINDOW_SAMPLES = 400;
const BIN_COUNT = 256;
const LOWEST_HZ = 20;
/** Stops short of 8 kHz, where resamplers differ. */
const HIGHEST_HZ = 7200;
/** About the power of 16-bit rounding noise in a band, so that digital silence is no outlier. */
const POWER_FLOOR = 1e-8;

const mel = (hz: number): number => 1127 * Math.log(1 + hz / 700);

const prepared = lazy(() => {
  const kernel = new Kernel(cepstraKernel);
  const table = (length: number, valueAt: (index: number) => number): number =>
    kernel.copyIn(Float32Array.from({ length }, (_, index) => valueAt(index)));
  const taper = table(
    WINDOW_SAMPLES,
    (i) => 0.54 - 0.46 * Math.cos((2 * Math.PI * i) / (WINDOW_SAMPLES - 1)),
  );
  const binPlaces = table(BIN_COUNT, (bin) => {
    const share =
      (mel((bin * SAMPLE_RATE) / (2 * BIN_COUNT)) - mel(LOWEST_HZ)) / (mel(HIGHEST_HZ) - mel(LOWEST_HZ));
    return share < 1 ? share * (BAND_COUNT + 1) : -1;
  });
  const cosines = table(CEPSTRA_PER_FRAME * BAND_COUNT, (index) => {
    const [order, band] = [Math.floor(index / BAND_COUNT), index % BAND_COUNT];
    return lifterOf(order) * cosineOf(order, band);
  });
  return { kernel, taper, binPlaces, cosines };
});

/** MFCCs 0 to 12 of each frame: 23 mel bands from 20 to 7200 Hz under a Hamming window, as Kaldi computes them. Lasts until the next call. */
export function computeCepstra(waveform: Waveform, frameCount: number): Float32Array {
  const cutoffHz = Math.min(SAMPLE_RATE, waveform.sampleRate) / 2;
  const samples = waveform.resample(SAMPLE_RATE, { cutoffHz, zeroCrossings: 8 });
  const { kernel, taper, binPlaces, cosines } = prepared();
  const paddedFrames = frameCount + 3;
  const signal = kernel.reserve(4 * Math.max(samples.length, paddedFrames * STEP_SAMPLES + WINDOW_SAMPLES));
  const output = kernel.reserve(4 * paddedFrames * CEPSTRA_PER_FRAME);
  kernel.floats(signal, samples.length).set(samples);
  kernel.exports.computeCepstra(
    signal,
    frameCount,
    taper,
    binPlaces,
    BAND_COUNT,
    POWER_FLOOR,
    cosines,
    CEPSTRA_PER_FRAME,
    output,
  );
  kernel.release(signal);
  return kernel.floats(output, frameCount * CEPSTRA_PER_FRAME);
}
