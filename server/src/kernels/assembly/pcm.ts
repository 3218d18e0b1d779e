/** Turns little-endian 16-bit samples into floats between -1 and 1. Works in eights. */
export function widen(input: usize, output: usize, count: usize): void {
  const scale = f32x4.splat(<f32>1 / 32768);
  for (let sample: usize = 0; sample < count; sample += 8) {
    const packed = v128.load(input + sample * 2);
    const target = output + sample * 4;
    v128.store(target, f32x4.mul(f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_s(packed)), scale));
    v128.store(target, f32x4.mul(f32x4.convert_i32x4_s(i32x4.extend_high_i16x8_s(packed)), scale), 16);
  }
}
