import { setFloat } from './shared/floats';
import { multiplyAdd, sumLanes } from './shared/lanes';

/**
 * A network with one hidden layer of rectified units, slid over rows of cues. Frame f sees `width` floats from row f on.
 * @param weights For each eight units: their biases, their weights from each input, and their weights to the output.
 */
export function slideNetwork(
  cues: usize,
  frameCount: i32,
  cuesPerFrame: i32,
  width: i32,
  weights: usize,
  unitCount: i32,
  output: usize,
): void {
  for (let frame = 0; frame < frameCount; frame++) {
    const inputs = cues + <usize>(frame * cuesPerFrame) * 4;
    let total = f32x4.splat(0);
    let at = weights;
    for (let unit = 0; unit < unitCount; unit += 8) {
      let front = v128.load(at);
      let back = v128.load(at, 16);
      for (let input = inputs; input < inputs + <usize>width * 4; input += 8, at += 64) {
        const even = v128.load32_splat(input);
        const odd = v128.load32_splat(input, 4);
        front = f32x4.add(front, multiplyAdd(f32x4.mul(even, v128.load(at, 32)), odd, v128.load(at, 64)));
        back = f32x4.add(back, multiplyAdd(f32x4.mul(even, v128.load(at, 48)), odd, v128.load(at, 80)));
      }
      total = multiplyAdd(total, f32x4.pmax(front, f32x4.splat(0)), v128.load(at, 32));
      total = multiplyAdd(total, f32x4.pmax(back, f32x4.splat(0)), v128.load(at, 48));
      at += 64;
    }
    setFloat(output, frame, sumLanes(total));
  }
}
