/** Element `index` of the array of 32-bit floats at `array`. */
export function floatAt(array: usize, index: i32): f32 {
  return load<f32>(array + <usize>index * 4);
}

export function setFloat(array: usize, index: i32, value: f32): void {
  store<f32>(array + <usize>index * 4, value);
}

/** Four floats from element `index` on. */
export function vectorAt(array: usize, index: i32): v128 {
  return v128.load(array + <usize>index * 4);
}

export function setVector(array: usize, index: i32, value: v128): void {
  v128.store(array + <usize>index * 4, value);
}
