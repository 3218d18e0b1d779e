// The same melody as someone else might say it. What changes is what the learned embedding is taught to ignore.
import { clamp } from '../base/numbers';
import { Random } from '../base/random';
import type { TimeRange } from '../base/units';
import { FRAME_STEP_SEC, frameAt } from '../signal/acoustics';
import { SHAPE_BYTES, shapeOf, type Voiced } from './shape';

/** Standard deviations: of the log of the range, and of the register in semitones. */
const SPEAKER = { range: 0.25, registerSt: 1 };
/** Smooth noise, by its standard deviation and the frames between its knots. */
const TEMPO_FRAMES = { deviation: 3, period: 20 };
const MICROPROSODY_ST = { deviation: 0.5, period: 6 };
const LOUDNESS_DB = { deviation: 3, period: 12 };
/** Enough for a shape's context. */
const MARGIN_FRAMES = 30;
const LONGEST_SEC = 30;
const VARIANTS = 2;
const SAMPLE = { least: 2, share: 0.1, most: 300 };

/** For an even sample of the ranges, rows of how much each value of the shape changes in a variant. */
export function shapeChanges(voiced: Voiced, ranges: readonly TimeRange[]): Int8Array {
  const step = Math.max(
    1,
    ranges.length / Math.min(SAMPLE.most, SAMPLE.least + SAMPLE.share * ranges.length),
  );
  const changes: number[] = [];
  for (let at = 0; at < ranges.length; at += step) {
    const { start, end } = ranges[Math.floor(at)];
    if (end - start > LONGEST_SEC) continue;
    const from = Math.max(0, frameAt(start, Infinity) - MARGIN_FRAMES);
    const to = Math.min(voiced.contour.st.length, frameAt(end, Infinity) + MARGIN_FRAMES);
    const own = shapeOf(
      { contour: voiced.contour, meanSt: voiced.meanSt, energyDb: voiced.energyDb },
      { start, end },
    );
    const random = new Random(voiced.contour.st.length + from);
    for (let left = own.some(Boolean) ? VARIANTS : 0; left > 0; left--) {
      const local = { start: start - from * FRAME_STEP_SEC, end: end - from * FRAME_STEP_SEC };
      const other = shapeOf(variantOf(voiced, from, to, random), local);
      for (let index = 0; other.some(Boolean) && index < SHAPE_BYTES; index++)
        changes.push(clamp(other[index] - own[index], -127, 127));
    }
  }
  return Int8Array.from(changes);
}

/** Some frames with another range, register, tempo, microprosody and loudness. */
function variantOf({ contour, meanSt, energyDb }: Voiced, from: number, to: number, random: Random): Voiced {
  const length = to - from;
  const [scale, shiftSt] = [Math.exp(random.normal(0, SPEAKER.range)), random.normal(0, SPEAKER.registerSt)];
  const [delay, st, db] = [TEMPO_FRAMES, MICROPROSODY_ST, LOUDNESS_DB].map(({ deviation, period }) => {
    const knots = Array.from({ length: Math.ceil(length / period) + 1 }, () => random.normal(0, deviation));
    return new Float32Array(length).map((_, at) => {
      const knot = Math.floor(at / period);
      return knots[knot] + ((knots[knot + 1] - knots[knot]) * (at % period)) / period;
    });
  });
  const isMeasured = new Uint8Array(length);
  for (let at = 0; at < length; at++) {
    const source = clamp(Math.round(from + at + delay[at]), from, to - 1);
    st[at] += (contour.st[source] - meanSt) * scale + shiftSt;
    db[at] += energyDb?.[source] ?? 0;
    isMeasured[at] = contour.isMeasured[source];
  }
  return { contour: { st, isMeasured }, meanSt: 0, energyDb: energyDb && db };
}
