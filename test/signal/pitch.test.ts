import fc from 'fast-check';
import { expect, test } from 'vitest';
import { babble } from '../../scripts/voicing/babble';
import { record } from '../../scripts/voicing/room';
import { mean, quantile } from '../../server/src/base/numbers';
import { Random } from '../../server/src/base/random';
import { bandLevelDb, frameAt, frameTime } from '../../server/src/signal/acoustics';
import { markDoubtful } from '../../server/src/signal/pitch/doubt';
import { emptyEvidence } from '../../server/src/signal/pitch/evidence';
import { kaldiVoicing } from '../../server/src/signal/pitch/kaldi';
import { trackFromPoints } from '../../server/src/signal/points';
import { encodeWav } from '../../server/src/signal/wav';
import { analyse, cents, largestDifference, tone } from './support';

const track = async (samples: Float32Array, rate = 16_000, pitch = {}) =>
  (await analyse(encodeWav(samples, rate), { pitch })).pitch;
const shareOf = (values: ArrayLike<number>, holds) =>
  mean(Array.from(values, (value, at) => Number(holds(value, at))));
/** In cents, away from the ends; infinite for an unvoiced frame. */
const worstError = (hz: Float32Array, hzAt) =>
  Math.max(
    ...Array.from(hz, (own, frame) => (own > 0 ? cents(own, hzAt(frameTime(frame))) : Infinity)).slice(4, -4),
  );

test('any steady F0 in the range is found at any rate, level and offset', async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.integer({ min: 55, max: 1090 }),
      fc.constantFrom(8000, 11_025, 16_000, 22_050, 44_100, 48_000, 96_000, 12_345),
      fc.constantFrom(1, 0.01),
      fc.constantFrom(0, 0.2),
      async (hz, rate, gain, offset) => {
        const samples = tone(() => hz, 0.4, rate).map((sample) => gain * sample + offset);
        expect(worstError((await track(samples, rate)).hz, () => hz)).toBeLessThan(12);
      },
    ),
    { numRuns: 60 },
  );
});

test.each([70, 150, 300])(
  'a rise of two octaves a second from %i Hz is heard neither early nor late',
  async (from) => {
    const hzAt = (sec: number) => from * 4 ** sec;
    const { hz, doubtful } = await track(tone(hzAt, 0.6));
    expect(worstError(hz, hzAt)).toBeLessThan(15);
    expect(doubtful).not.toContain(1);
  },
);

test('F0 is found without its first two harmonics, as over a telephone', async () => {
  expect(
    worstError(
      (
        await track(
          tone(() => 110, 0.5, 8000, 3),
          8000,
        )
      ).hz,
      () => 110,
    ),
  ).toBeLessThan(10);
});

test.each([75, 120, 220, 320, 480])(
  'unseen synthetic speech around %i Hz needs no range to be set',
  async (meanHz) => {
    const random = new Random(meanHz);
    const { samples, hz: truth } = babble(random, meanHz, 8);
    const { hz } = await track(record(random, samples));
    const expectedAt = (frame: number) => truth[Math.floor(1000 * frameTime(frame))];
    expect(
      shareOf(hz, (own, frame) => Math.abs(own / expectedAt(frame) - 1) > 0.2 && expectedAt(frame) > 0),
    ).toBeLessThan(0.02);
    const voiced = [...hz].filter((_, frame) => expectedAt(frame) > 0);
    expect(shareOf(voiced, (own) => own > 0)).toBeGreaterThan(0.85);
  },
);

test('a soprano keeps her octave up to high C, and above it when the range is raised', async () => {
  const notes = [523, 659, 784, 830, 880, 932, 988, 1047];
  const hzAt = (sec: number) =>
    sec % 0.5 > 0.4 ? 0 : notes[Math.floor(2 * sec)] * (1 + 0.02 * Math.sin(35 * sec));
  const { hz } = await track(tone(hzAt, 4, 44_100), 44_100);
  for (let sec = 0.2025; sec < 4; sec += 0.5)
    expect(cents(hz[frameAt(sec, hz.length)], hzAt(sec))).toBeLessThan(20);
  const raised = await track(
    tone(() => 1175, 0.4),
    16_000,
    { minHz: 200, maxHz: 1200 },
  );
  expect(worstError(raised.hz, () => 1175)).toBeLessThan(12);
});

test('a man and a child in one recording both keep their octave', async () => {
  const hzAt = (sec: number) => (sec % 1 > 0.8 ? 0 : sec < 3 ? 95 + 10 * (sec % 1) : 400 + 60 * (sec % 1));
  const { hz } = await track(tone(hzAt, 4));
  for (const sec of [0.4, 2.4, 3.2, 3.6])
    expect(cents(hz[frameAt(sec, hz.length)], hzAt(sec))).toBeLessThan(15);
});

test('silence, noise and hum under speech are unvoiced', async () => {
  const random = new Random(1);
  const noise = new Float32Array(32_000).map(() => random.normal(0, 0.05));
  expect(shareOf((await track(new Float32Array(16_000))).hz, (hz) => hz > 0)).toBe(0);
  expect(shareOf((await track(noise)).hz, (hz) => hz > 0)).toBeLessThan(0.01);
  const hum = tone(() => 60, 2);
  const mixed = tone((sec) => (sec > 1 ? 180 : 0), 2).map(
    (sample, i) => sample + 0.02 * hum[i] + 0.02 * noise[i],
  );
  const { hz } = await track(mixed);
  expect(shareOf(hz.subarray(0, 95), (own) => own > 0)).toBe(0);
  expect(worstError(hz.subarray(100), () => 180)).toBeLessThan(10);
});

test('a recording shorter than a frame has no frames', async () => {
  expect((await analyse(encodeWav([0.1, 0.2], 16_000), { withCepstra: true })).pitch.hz).toHaveLength(0);
});

test('limits are kept, and ones that leave no room are refused', async () => {
  const samples = tone(() => 300, 0.5);
  expect(worstError((await track(samples, 16_000, { minHz: 120, maxHz: 200 })).hz, () => 150)).toBeLessThan(
    10,
  );
  expect(
    worstError(
      (
        await track(
          tone(() => 35, 1),
          16_000,
          { minHz: 30, maxHz: 1000 },
        )
      ).hz,
      () => 35,
    ),
  ).toBeLessThan(15);
  await expect(track(samples, 16_000, { minHz: 300, maxHz: 200 })).rejects.toThrow('too narrow');
});

test("a voicing threshold selects Kaldi's lags and its probability of voicing", async () => {
  const { hz } = await track(
    tone((sec) => (sec < 0.5 ? 201 : 0), 1),
    16_000,
    { voicingThreshold: 0.85 },
  );
  expect(hz[20]).toBeCloseTo(400 / 1.005 ** 138, 2);
  expect(hz[80]).toBeNaN();
  expect([0.5, 0.8, 0.9].map((correlation) => kaldiVoicing(correlation).toFixed(4))).toEqual([
    '0.0638',
    '0.4803',
    '0.9037',
  ]);
});

test.each([16_000, 22_050])('at %i Hz, the seam between two segments does not show', async (rate) => {
  // 32 s are cut at 16 s. The piece is analysed whole.
  const samples = tone((sec) => (sec % 0.7 > 0.65 ? 0 : 150 + 40 * Math.sin(5 * sec)), 32, rate);
  const whole = await analyse(encodeWav(samples, rate), { withCepstra: true });
  const piece = await analyse(encodeWav(samples.subarray(14 * rate, 18 * rate), rate), { withCepstra: true });
  const differenceOf = (valuesOf, perFrame = 1) =>
    largestDifference(
      valuesOf(whole).subarray(1420 * perFrame, 1780 * perFrame),
      valuesOf(piece).subarray(20 * perFrame, 380 * perFrame),
    );
  expect(differenceOf(({ pitch }) => pitch.hz.map((hz) => hz || 0))).toBeLessThan(0.01);
  expect(differenceOf(({ energyDb }) => energyDb)).toBeLessThan(0.1);
  expect(differenceOf(({ cepstra }) => cepstra, 13)).toBeLessThan(0.5);
});

test('halving a sound takes 6 dB off its levels, and leaves its other cepstra', async () => {
  const random = new Random(2);
  const noise = new Float32Array(8000).map(() => random.normal(0, 0.1));
  const loud = await analyse(encodeWav(noise, 16_000), { withCepstra: true });
  const soft = await analyse(
    encodeWav(
      noise.map((sample) => sample / 2),
      16_000,
    ),
    { withCepstra: true },
  );
  expect(quantile(loud.energyDb, 0.5)).toBeCloseTo(-20, 0);
  expect(bandLevelDb(loud.cepstra, 9) - bandLevelDb(soft.cepstra, 9)).toBeCloseTo(6.02, 1);
  expect(largestDifference(loud.cepstra.subarray(14, 26), soft.cepstra.subarray(14, 26))).toBeLessThan(0.02);
});

test('irregular frames, octave leaps and stretches outside the range are doubtful', () => {
  const hz = Float32Array.of(
    100,
    100,
    100,
    200,
    200,
    NaN,
    NaN,
    NaN,
    NaN,
    500,
    500,
    NaN,
    NaN,
    NaN,
    NaN,
    280,
    330,
  );
  const evidence = emptyEvidence(hz.length);
  evidence.correlation.fill(0.9).fill(0.4, 0, 1);
  evidence.outOfRange.fill(1, 9, 11).fill(0.5, 16);
  expect(markDoubtful(hz, evidence).join('')).toBe('10011000011000000');
});

test('points are joined in semitones, and a gap among dense points is voiceless', () => {
  expect(trackFromPoints([0.1125, 0.3125], [100, 400], 1).hz[20]).toBeCloseTo(200, 2);
  const { hz } = trackFromPoints([10, 11, 12, 20, 21].map(frameTime), [100, 101, 102, 110, 111], 1);
  expect([...hz.keys()].filter((frame) => hz[frame] > 0)).toEqual([10, 11, 12, 20, 21]);
});
