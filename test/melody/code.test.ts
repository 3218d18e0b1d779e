import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { stToHz } from '../../server/src/base/units';
import { codeOf, findSlopes, timedCodeOf } from '../../server/src/melody/code';
import { LETTERS, letterSt, slopeLetter } from '../../server/src/melody/letters';
import { stylise } from '../../server/src/melody/stylise';
import { contourOfCode } from '../../server/src/melody/written-code';

const WHOLE = { start: 0, end: Infinity };
const trackOf = (st) => ({ hz: Float32Array.from(st, stToHz), doubtful: new Uint8Array(st.length) });
const slopesOf = (st, range = WHOLE) => findSlopes(stylise(trackOf(st)), range);
const steady = (st, frames) => Array(frames).fill(st);

describe('letters', () => {
  test.each([
    [2, 'b'],
    [0.49, '='],
    [-3, 'C'],
    [2.5, 'c'],
    [-2.5, 'C'],
    [40, 'z'],
    [-40, 'Z'],
  ])('%d st is %s', (st, letter) => expect(slopeLetter(st)).toBe(letter));

  test('each of the 53 letters reads back', () => {
    expect([...LETTERS].map((letter) => slopeLetter(letterSt(letter))).join('')).toBe(LETTERS);
  });
});

describe('stylising', () => {
  test('an octave jump, an onset spike and doubtful creak leave a level contour level', () => {
    const track = trackOf([1.5, ...steady(0, 20), ...steady(12, 8), ...steady(0, 20), ...steady(-7, 20)]);
    track.doubtful.fill(1, 49);
    const { st, isMeasured } = stylise(track);
    expect(st.filter((value) => Math.abs(value) > 1e-4)).toHaveLength(0);
    expect(isMeasured.filter(Boolean)).toHaveLength(40);
  });

  test('a doubtful final rise is kept where it runs smoothly', () => {
    const track = trackOf([...steady(0, 20), ...Array.from({ length: 15 }, (_, frame) => (frame + 1) * 0.4)]);
    track.doubtful.fill(1, 24);
    expect(codeOf(findSlopes(stylise(track), WHOLE))).toBe('=f');
  });

  test('a voiceless stretch is bridged linearly, and a pause is not', () => {
    const { st } = stylise(
      trackOf([...steady(0, 10), ...steady(NaN, 9), ...steady(2, 10), ...steady(NaN, 60), ...steady(0, 10)]),
    );
    expect(st[14]).toBeCloseTo(1);
    expect(st[60]).toBeNaN();
  });

  test('smoothing keeps a parabola and damps jitter', () => {
    const parabola = Array.from({ length: 30 }, (_, frame) => (frame - 15) ** 2 / 60);
    const { st } = stylise(trackOf(parabola.map((value, frame) => value + (frame === 10 ? 0.35 : 0))));
    expect(st[20]).toBeCloseTo(parabola[20], 4);
    expect(st[10] - parabola[10]).toBeCloseTo(0.17, 4);
  });
});

describe('coding', () => {
  test("the paper's example", () => {
    const slopes = slopesOf(contourOfCode('b4 =2 C3'));
    expect([codeOf(slopes), timedCodeOf(slopes)]).toEqual(['b=C', 'b4 =2 C3']);
    expect(slopes[1].start).toBeCloseTo(0.2125);
    expect(slopes[1].end).toBeCloseTo(0.3125);
  });

  test('a slope of one frame is discarded, unless it is all there is', () => {
    expect(codeOf(slopesOf(contourOfCode('c3 A1 b3 D4')))).toBe('eD');
    expect(codeOf(slopesOf(contourOfCode('B1')))).toBe('B');
  });

  test('a pause is a space, and silence has no code', () => {
    const st = [...contourOfCode('c3'), ...steady(NaN, 50), ...contourOfCode('B3')];
    expect(codeOf(slopesOf(st))).toBe('c B');
    expect(slopesOf(st, { start: 0.3, end: 0.5 })).toEqual([]);
  });

  test('a drawn code is coded as itself, in any register', () => {
    const slopes = fc.array(fc.tuple(fc.integer({ min: 2, max: 6 }), fc.integer({ min: 2, max: 6 })), {
      minLength: 1,
    });
    fc.assert(
      fc.property(slopes, fc.integer({ min: -10, max: 20 }), (sizes, registerSt) => {
        const code = sizes.map(([st, frames], i) => slopeLetter(i % 2 ? st : -st) + frames).join(' ');
        expect(timedCodeOf(slopesOf(contourOfCode(code).map((st) => st + registerSt)))).toBe(code);
      }),
    );
  });

  test('the slopes of any track are finite, in order and inside their range', () => {
    const run = fc.tuple(
      fc.oneof(fc.constant(NaN), fc.integer({ min: -12, max: 24 })),
      fc.nat(45),
      fc.integer({ min: -9, max: 9 }),
    );
    fc.assert(
      fc.property(fc.array(run), fc.nat(100), fc.nat(300), (runs, from, length) => {
        const st = runs.flatMap(([first, frames, step]) =>
          steady(first, frames).map((value, i) => value + (i * step) / 10),
        );
        const range = { start: from / 100, end: (from + length) / 100 };
        let time = range.start;
        for (const slope of slopesOf(st, range)) {
          expect(slope.start).toBeGreaterThanOrEqual(time);
          expect((time = slope.end)).toBeGreaterThan(slope.start);
          expect(slope.letter).toMatch(/^[a-zA-Z=]$/);
        }
        expect(time).toBeLessThanOrEqual(range.end);
      }),
    );
  });
});
