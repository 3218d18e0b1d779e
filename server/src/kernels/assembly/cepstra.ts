// MFCCs of four frames at a time, one in each lane, from a signal sampled at 16 kHz.
import { floatAt, setFloat } from './shared/floats';
import { logLanes, multiplyAdd } from './shared/lanes';

const FRAME_STEP = 160;
const WINDOW = 400;
/** A real transform of 512 points is done as a complex one of half the size. */
const POINTS = 256;
const MOST_BANDS = 32;
const PRE_EMPHASIS: f32 = 0.97;

/** Arrays of vectors. `spectrum` holds real and imaginary parts in turn. */
const frames = memory.data(WINDOW * 16, 16);
const spectrum = memory.data(POINTS * 32, 16);
const bands = memory.data((MOST_BANDS + 2) * 16, 16);
/** Cosine and sine of -pi k / POINTS, in turn. */
const twiddles = memory.data(POINTS * 8, 16);
const bitReversed = memory.data(POINTS, 16);

for (let index = 0; index < POINTS; index++) {
  setFloat(twiddles, 2 * index, <f32>Math.cos((-Math.PI * index) / POINTS));
  setFloat(twiddles, 2 * index + 1, <f32>Math.sin((-Math.PI * index) / POINTS));
  let reversed = 0;
  for (let bit = 1; bit < POINTS; bit <<= 1) reversed = (reversed << 1) | (index & bit ? 1 : 0);
  store<u8>(bitReversed + index, reversed);
}

/**
 * Both `signal` and `output` must have room for `frameCount` rounded up to a multiple of 4.
 * @param binPlaces For each bin, its place on a scale where band b rises from b, peaks at b + 1 and ends at b + 2;
 *   negative for a bin outside all bands.
 * @param cosines `cepstrumCount` rows of `bandCount` weights.
 */
export function computeCepstra(
  signal: usize,
  frameCount: i32,
  taper: usize,
  binPlaces: usize,
  bandCount: i32,
  powerFloor: f32,
  cosines: usize,
  cepstrumCount: i32,
  output: usize,
): void {
  for (let frame = 0; frame < frameCount; frame += 4) {
    loadFrames(signal + <usize>frame * FRAME_STEP * 4, taper);
    transform();
    sumBands(binPlaces);
    for (let band: usize = 1; band <= <usize>bandCount; band++) {
      v128.store(
        bands + band * 16,
        logLanes(f32x4.add(v128.load(bands + band * 16), f32x4.splat(powerFloor))),
      );
    }
    for (let order = 0; order < cepstrumCount; order++) {
      let total = f32x4.splat(0);
      for (let band = 0; band < bandCount; band++) {
        const weight = f32x4.splat(floatAt(cosines, order * bandCount + band));
        total = multiplyAdd(total, weight, v128.load(bands + <usize>band * 16, 16));
      }
      setFloat(output, frame * cepstrumCount + order, f32x4.extract_lane(total, 0));
      setFloat(output, (frame + 1) * cepstrumCount + order, f32x4.extract_lane(total, 1));
      setFloat(output, (frame + 2) * cepstrumCount + order, f32x4.extract_lane(total, 2));
      setFloat(output, (frame + 3) * cepstrumCount + order, f32x4.extract_lane(total, 3));
    }
  }
}

/** Removes the mean, pre-emphasises and tapers. Even samples become real parts, and odd ones imaginary parts. */
function loadFrames(samples: usize, taper: usize): void {
  let sums = f32x4.splat(0);
  for (let i = 0; i < WINDOW; i++) {
    const values = f32x4(
      floatAt(samples, i),
      floatAt(samples, i + FRAME_STEP),
      floatAt(samples, i + 2 * FRAME_STEP),
      floatAt(samples, i + 3 * FRAME_STEP),
    );
    v128.store(frames + <usize>i * 16, values);
    sums = f32x4.add(sums, values);
  }
  const mean = f32x4.div(sums, f32x4.splat(<f32>WINDOW));
  memory.fill(spectrum, 0, POINTS * 32);
  let previous = f32x4.sub(v128.load(frames), mean);
  for (let i = 0; i < WINDOW; i++) {
    const current = f32x4.sub(v128.load(frames + <usize>i * 16), mean);
    const emphasised = multiplyAdd(current, previous, f32x4.splat(-PRE_EMPHASIS));
    const target = spectrum + <usize>load<u8>(bitReversed + (i >> 1)) * 32 + <usize>(i & 1) * 16;
    v128.store(target, f32x4.mul(emphasised, f32x4.splat(floatAt(taper, i))));
    previous = current;
  }
}

/** Radix-2 FFT in place, of input in bit-reversed order. */
function transform(): void {
  for (let half: usize = 1; half < <usize>POINTS; half <<= 1) {
    const twiddleStep = (POINTS / half) * 8;
    for (let index: usize = 0; index < half; index++) {
      const cosine = v128.load32_splat(twiddles + index * twiddleStep);
      const sine = v128.load32_splat(twiddles + index * twiddleStep, 4);
      for (let upper = spectrum + index * 32; upper < spectrum + POINTS * 32; upper += half * 64) {
        const lower = upper + half * 32;
        const lowerReal = v128.load(lower);
        const lowerImaginary = v128.load(lower, 16);
        const turnedReal = f32x4.sub(f32x4.mul(lowerReal, cosine), f32x4.mul(lowerImaginary, sine));
        const turnedImaginary = f32x4.add(f32x4.mul(lowerReal, sine), f32x4.mul(lowerImaginary, cosine));
        const upperReal = v128.load(upper);
        const upperImaginary = v128.load(upper, 16);
        v128.store(upper, f32x4.add(upperReal, turnedReal));
        v128.store(upper, f32x4.add(upperImaginary, turnedImaginary), 16);
        v128.store(lower, f32x4.sub(upperReal, turnedReal));
        v128.store(lower, f32x4.sub(upperImaginary, turnedImaginary), 16);
      }
    }
  }
}

/** Shares each bin's power between the two triangular bands that cover it. Band b is element b + 1 of `bands`. */
function sumBands(binPlaces: usize): void {
  memory.fill(bands, 0, (MOST_BANDS + 2) * 16);
  for (let bin = 1; bin < POINTS; bin++) {
    const place = floatAt(binPlaces, bin);
    if (place < 0) continue;
    const power = inline.always(binPower(bin));
    const risingShare = f32x4.mul(power, f32x4.splat(place - floor(place)));
    const falling = bands + <usize>(<i32>place) * 16;
    v128.store(falling, f32x4.add(v128.load(falling), f32x4.sub(power, risingShare)));
    v128.store(falling, f32x4.add(v128.load(falling, 16), risingShare), 16);
  }
}

/** Separates the spectra of the even and the odd samples, and joins them into that of the real signal. */
function binPower(bin: i32): v128 {
  const own = spectrum + <usize>bin * 32;
  const mirror = spectrum + <usize>(POINTS - bin) * 32;
  const evenReal = f32x4.add(v128.load(own), v128.load(mirror));
  const evenImaginary = f32x4.sub(v128.load(own, 16), v128.load(mirror, 16));
  const oddReal = f32x4.add(v128.load(own, 16), v128.load(mirror, 16));
  const oddImaginary = f32x4.sub(v128.load(mirror), v128.load(own));
  const cosine = v128.load32_splat(twiddles + <usize>bin * 8);
  const sine = v128.load32_splat(twiddles + <usize>bin * 8, 4);
  const real = f32x4.sub(multiplyAdd(evenReal, oddReal, cosine), f32x4.mul(oddImaginary, sine));
  const imaginary = multiplyAdd(multiplyAdd(evenImaginary, oddReal, sine), oddImaginary, cosine);
  return f32x4.mul(multiplyAdd(f32x4.mul(real, real), imaginary, imaginary), f32x4.splat(0.25));
}
