import { expect, test } from 'vitest';
import { likelyOctaveErrors } from '../../server/src/melody/octave-errors';
import { stylise } from '../../server/src/melody/stylise';

/** A slow fall, in which frames 14 to 25 are multiplied by a factor. */
function trackWith(factor: number, isCorrected = false) {
  const isInside = (frame) => frame >= 14 && frame < 25;
  const hz = Float32Array.from(
    { length: 80 },
    (_, frame) => (240 - frame / 2) * (isInside(frame) ? factor : 1),
  );
  const isSetByUser = Uint8Array.from(hz, (_, frame) => Number(isCorrected && isInside(frame)));
  return { hz, doubtful: new Uint8Array(80), isSetByUser };
}

test('a jump of an octave is proposed, with its direction, and a jump of a fifth is not', () => {
  expect([0.5, 2, 1.5, 1].map((factor) => likelyOctaveErrors(trackWith(factor)))).toEqual([
    [{ from: 14, to: 25, isTooHigh: false }],
    [{ from: 14, to: 25, isTooHigh: true }],
    [],
    [],
  ]);
});

test('what a person has corrected stays, and so does the short word before it', () => {
  expect([...stylise(trackWith(0.5)).isMeasured.subarray(14, 25)]).not.toContain(1);
  expect([...stylise(trackWith(0.5, true)).isMeasured]).not.toContain(0);
  expect(likelyOctaveErrors(trackWith(0.5, true))).toEqual([]);
});
