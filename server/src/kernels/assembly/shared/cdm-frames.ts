import { FRAME_WIDTH, LONG_SPAN_REACH, PITCH_AT, STATIC_CEPSTRA } from './cdm-layout';

const FRAME_BYTES: usize = FRAME_WIDTH * 4;
const STATIC_BYTES: usize = STATIC_CEPSTRA * 4;

/** Pitch duration is counted in tenths of a second, to be of the same order as the other features. */
const PITCH_DURATION_PER_FRAME: f32 = 0.1;

/**
 * Normalised cepstra with HTS's windows, (-0.5, 0, 0.5) and (1, -2, 1). The edge frames repeat.
 * The 13 cepstra are covered by four vectors, of which the last overlaps the third.
 */
export function buildSpectrum(
  cepstra: usize,
  count: i32,
  means: usize,
  deviations: usize,
  frames: usize,
): void {
  for (let t = 0; t < count; t++) {
    const here = cepstra + t * STATIC_BYTES;
    const before = t > 0 ? here - STATIC_BYTES : here;
    const after = t + 1 < count ? here + STATIC_BYTES : here;
    for (let vector: usize = 0; vector < 4; vector++) {
      const at = min(vector * 16, STATIC_BYTES - 16);
      const scale = f32x4.div(f32x4.splat(1), v128.load(deviations + at));
      const value = v128.load(here + at);
      const rise = f32x4.mul(f32x4.sub(value, v128.load(before + at)), scale);
      const nextRise = f32x4.mul(f32x4.sub(v128.load(after + at), value), scale);
      const out = frames + t * FRAME_BYTES + at;
      v128.store(out, f32x4.mul(f32x4.sub(value, v128.load(means + at)), scale));
      v128.store(out + STATIC_BYTES, f32x4.mul(f32x4.add(rise, nextRise), f32x4.splat(0.5)));
      v128.store(out + 2 * STATIC_BYTES, f32x4.sub(nextRise, rise));
    }
  }
}

/** Log F0, its two derivatives, pitch duration and long-span pitch. NaN spreads to whatever needs an unvoiced frame. */
export function buildPitchStreams(pitch: usize, count: i32, frames: usize): void {
  let runLength = 0;
  let spanTotal: f64 = 0;
  let spanCount = 0;
  for (let t = -LONG_SPAN_REACH; t < count; t++) {
    const entering = pitchAt(pitch, count, t + LONG_SPAN_REACH);
    const leaving = pitchAt(pitch, count, t - LONG_SPAN_REACH - 1);
    spanTotal += (isNaN(entering) ? 0 : <f64>entering) - (isNaN(leaving) ? 0 : <f64>leaving);
    spanCount += <i32>!isNaN(entering) - <i32>!isNaN(leaving);
    if (t < 0) continue;

    const value = load<f32>(pitch + t * 4);
    const before = load<f32>(pitch + max(t - 1, 0) * 4);
    const after = load<f32>(pitch + min(t + 1, count - 1) * 4);
    const isVoiced = !isNaN(value);
    runLength = isVoiced ? runLength + 1 : 0;

    const out = frames + t * FRAME_BYTES + PITCH_AT * 4;
    store<f32>(out, value);
    store<f32>(out, isVoiced ? 0.5 * (after - before) : NaN, 4);
    store<f32>(out, before - 2 * value + after, 8);
    store<f32>(out, isVoiced ? <f32>runLength * PITCH_DURATION_PER_FRAME : NaN, 12);
    store<f32>(out, value - <f32>(spanTotal / spanCount), 16);
  }
}

/** NaN outside the recording too. */
function pitchAt(pitch: usize, count: i32, t: i32): f32 {
  return t >= 0 && t < count ? load<f32>(pitch + t * 4) : NaN;
}
