// A network with one hidden layer of rectified units, slid over rows of cues.
import { setFloat } from './shared/floats';
import { multiplyAdd, sumLanes } from './shared/lanes';

let weights: usize = 0;
let unitCount = 0;
let rowBytes: usize = 0;
let nearBytes: usize = 0;
let wideBytes: usize = 0;

/**
 * Frame f sees `nearCount` floats from row f of the near cues on, and its own row of wide cues. Both counts are even.
 * @param units For each eight units: their biases, their weights from each input, and their weights to the output.
 */
export function setShape(units: usize, count: i32, cuesPerFrame: i32, nearCount: i32, wideCount: i32): void {
  weights = units;
  unitCount = count;
  rowBytes = cuesPerFrame * 4;
  nearBytes = nearCount * 4;
  wideBytes = wideCount * 4;
}

export function slideNetwork(near: usize, wide: usize, frameCount: i32, output: usize): void {
  for (let frame = 0; frame < frameCount; frame++, near += rowBytes, wide += wideBytes) {
    let total = f32x4.splat(0);
    let at = weights;
    for (let unit = 0; unit < unitCount; unit += 8) {
      let front = v128.load(at);
      let back = v128.load(at, 16);
      for (let part = 0; part < 2; part++) {
        const end = part === 0 ? near + nearBytes : wide + wideBytes;
        for (let input = part === 0 ? near : wide; input < end; input += 8, at += 64) {
          const even = v128.load32_splat(input);
          const odd = v128.load32_splat(input, 4);
          front = f32x4.add(front, multiplyAdd(f32x4.mul(even, v128.load(at, 32)), odd, v128.load(at, 64)));
          back = f32x4.add(back, multiplyAdd(f32x4.mul(even, v128.load(at, 48)), odd, v128.load(at, 80)));
        }
      }
      total = multiplyAdd(total, f32x4.pmax(front, f32x4.splat(0)), v128.load(at, 32));
      total = multiplyAdd(total, f32x4.pmax(back, f32x4.splat(0)), v128.load(at, 48));
      at += 64;
    }
    setFloat(output, frame, sumLanes(total));
  }
}
