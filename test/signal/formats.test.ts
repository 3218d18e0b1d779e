import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { UserError } from '../../server/src/base/errors';
import { median } from '../../server/src/base/numbers';
import { frameTime } from '../../server/src/signal/acoustics';
import { readAudioInfo } from '../../server/src/signal/audio';
import { memorySource } from '../../server/src/signal/formats/bytes';
import { encodeWav } from '../../server/src/signal/wav';
import {
  analyse,
  cents,
  COMPRESSED,
  encodePcm,
  fixture,
  largestDifference,
  type Pcm,
  samplesOf,
  tone,
} from './support';

const LAYOUTS = (['RIFF', 'RIFX', 'RF64', 'extensible', 'AIFF', 'sowt', 'SPHERE'] as const).flatMap(
  (container): Pcm[] => [
    ...[1, 2, 3, 4].map((bytes) => ({ container, bytes, rate: 8000 })),
    ...(container === 'sowt' || container === 'SPHERE'
      ? []
      : [4, 8].map((bytes) => ({ container, bytes, isFloat: true, rate: 44_100 }))),
  ],
);
const infoOf = (bytes: Uint8Array) => readAudioInfo(memorySource(bytes));

test.each(LAYOUTS)('$container with $bytes bytes a sample gives back its samples', async (layout) => {
  const sample = fc.integer({ min: -128, max: 127 }).map((step) => step / 128);
  const recordings = fc
    .integer({ min: 1, max: 3 })
    .chain((count) =>
      fc.array(fc.array(sample, { minLength: count, maxLength: count }), { minLength: 1, maxLength: 30 }),
    );
  await fc.assert(
    fc.asyncProperty(recordings, async (rows) => {
      const channels = rows[0].map((_, channel) => rows.map((row) => row[channel]));
      const bytes = encodePcm(channels, layout);
      expect(await infoOf(bytes)).toEqual({
        sampleRate: layout.rate,
        channelCount: channels.length,
        durationSec: rows.length / layout.rate,
      });
      for (const [channel, own] of channels.entries())
        expect([...(await samplesOf(bytes, channel))]).toEqual(own);
      const mix = rows.map((row) => row.reduce((a, b) => a + b) / row.length);
      expect(largestDifference(await samplesOf(bytes), mix)).toBeLessThan(1e-6);
    }),
    { numRuns: 8 },
  );
});

test.each([
  [6, [0xd5, 0x55, 0xaa, 0x2a], [8, -8, 32_256, -32_256]],
  [7, [0xfe, 0x7e, 0x80, 0x00], [8, -8, 32_124, -32_124]],
])('WAV codec %i follows G.711', async (code, stored, expected) => {
  const bytes = encodePcm([stored.map((byte) => byte / 128 - 1)], {
    container: 'RIFF',
    bytes: 1,
    rate: 8000,
  });
  bytes[bytes.indexOf('fmt ') + 8] = code;
  expect([...(await samplesOf(bytes))].map((sample) => sample * 32_768)).toEqual(expected);
});

test('a WAV file whose writer never filled in the size is read to its end', async () => {
  const bytes = encodeWav(
    tone(() => 200, 0.5),
    16_000,
  ).fill(0xff, 40, 44);
  expect(await infoOf(bytes)).toEqual({ sampleRate: 16_000, channelCount: 1, durationSec: 0.5 });
});

test.each([
  ['AIFF', 'SSND', 4, 8],
  ['RF64', 'ds64', 8, 32],
] as const)('so is %s that was written to a pipe', async (container, chunk, from, to) => {
  const bytes = encodePcm([tone(() => 200, 0.5)], { container, bytes: 2, rate: 16_000 });
  bytes.fill(0, bytes.indexOf(chunk) + from, bytes.indexOf(chunk) + to);
  if (container === 'AIFF') bytes.fill(0, 22, 26);
  expect((await infoOf(bytes)).durationSec).toBeCloseTo(0.5, 2);
});

test('channels in opposite phase do not cancel in the mix', async () => {
  const left = tone(() => 200, 0.5);
  const bytes = encodePcm([left, left.map((sample) => -0.8 * sample)], {
    container: 'RIFF',
    bytes: 2,
    rate: 16_000,
  });
  expect(
    largestDifference(
      await samplesOf(bytes),
      left.map((sample) => 0.9 * sample),
    ),
  ).toBeLessThan(1e-4);
});

test('whatever is destroyed in an MP3, or cut out of it, later times hold', async () => {
  const printing = vi.spyOn(console, 'error').mockImplementation(() => undefined);
  const intact = await samplesOf(fixture('stereo.mp3'), 0);
  await fc.assert(
    fc.asyncProperty(
      fc.integer({ min: 1500, max: 5000 }),
      fc.integer({ min: 1, max: 1500 }),
      fc.constantFrom(0, 7, 0xff, 'cut', 'no Xing frame'),
      async (at, length, harm) => {
        let bytes = fixture('stereo.mp3');
        if (harm === 'cut') bytes = Buffer.concat([bytes.subarray(0, at), bytes.subarray(at + length + 300)]);
        else bytes.fill(Number(harm) || 0, at, at + length);
        const hasXing = harm !== 'no Xing frame';
        const samples = await samplesOf(hasXing ? bytes : bytes.subarray(216), 0);
        const late = samples.subarray(hasXing ? 0 : 1105).subarray(24_000, 30_000);
        expect(largestDifference(late, intact.subarray(24_000, 30_000))).toBeLessThan(1e-3);
      },
    ),
    { numRuns: 40 * Number(process.env.INTONA_FUZZ ?? 1) },
  );
  printing.mockRestore();
  expect((await infoOf(fixture('stereo.mp3').fill(0, 3000, 3500))).damage).toMatch(
    /damaged: 0.\d+ s of it, from 0.4/,
  );
});

describe.each(COMPRESSED)('%s', (name) => {
  test('has its length, and each channel has its F0 at the right time', async () => {
    const [left, right] = [
      await analyse(fixture(name), { channel: 0 }),
      await analyse(fixture(name), { channel: 1 }),
    ];
    expect({ ...left.info, mp3: undefined }).toEqual({
      durationSec: 2,
      channelCount: 2,
      sampleRate: name.endsWith('opus') ? 48_000 : 16_000,
    });
    const errors = [...left.pitch.hz].map((hz, frame) => cents(hz, 100 + 50 * frameTime(frame)));
    expect(median(errors.slice(3, -3))).toBeLessThan(5);
    expect(Math.abs(frameTime(right.pitch.hz.findIndex((hz) => cents(hz, 250) < 20)) - 1)).toBeLessThan(
      0.015,
    );
  });

  test('gives the same samples for a part as for the whole', async () => {
    const whole = await samplesOf(fixture(name), 0);
    const part = await samplesOf(fixture(name), 0, { start: 1.5, end: 1.75 });
    const expected = whole.subarray(0.75 * whole.length, 0.875 * whole.length);
    expect(largestDifference(part, expected)).toBeLessThan(name.endsWith('opus') ? 0.01 : 1e-4);
  });

  test('is called truncated when it is', async () => {
    const { info } = await analyse(fixture(name).subarray(0, -600));
    expect(info.damage).toContain('truncated');
    expect(info.durationSec).toBeLessThan(2);
  });
});

test('FLAC files of different formats can be read in turn and at once', async () => {
  const names = ['stereo.flac', 'mono.flac', 'stereo.flac', 'mono.flac'];
  const together = await Promise.all(names.map((name) => samplesOf(fixture(name), 0)));
  for (const [index, name] of names.entries())
    expect(largestDifference(await samplesOf(fixture(name), 0), together[index])).toBe(0);
  expect(together.map((samples) => samples.length)).toEqual([32_000, 4800, 32_000, 4800]);
  expect(together[0].every((sample) => Number.isInteger(sample * 32_768))).toBe(true);
});

test('parts of a FLAC file can be read in any order', async () => {
  const whole = await samplesOf(fixture('stereo.flac'), 0);
  for (const start of [0, 1.75, 0.5, 1.25]) {
    const part = await samplesOf(fixture('stereo.flac'), 0, { start, end: start + 0.125 });
    expect(largestDifference(part, whole.subarray(16_000 * start, 16_000 * start + 2000))).toBe(0);
  }
});

test('damage inside a FLAC file becomes silence, so that later times hold', async () => {
  const damaged = fixture('stereo.flac').fill(7, 8000, 8100);
  const [intact, result] = [
    await analyse(fixture('stereo.flac'), { channel: 0 }),
    await analyse(damaged, { channel: 0 }),
  ];
  expect(result.info.damage).toMatch(/0\.26 s of it, from 0\.\d+ s on, cannot be decoded/);
  expect(
    largestDifference(result.pitch.hz.subarray(130, 190), intact.pitch.hz.subarray(130, 190)),
  ).toBeLessThan(0.1);
});

test('a damaged Ogg page becomes silence, so that later times hold', async () => {
  const damaged = fixture('stereo.opus').fill(7, 8000, 8100);
  const [intact, result] = [await samplesOf(fixture('stereo.opus'), 0), await samplesOf(damaged, 0)];
  expect((await analyse(damaged)).info.damage).toMatch(/0\.2\d s of it, from 0\.59 s on, cannot be decoded/);
  expect(largestDifference(result.subarray(72_000), intact.subarray(72_000))).toBeLessThan(0.01);
});

test('a damaged Ogg FLAC page is named by its own time', async () => {
  const { info } = await analyse(fixture('stereo.oga').fill(7, 12_000, 12_100));
  expect(info.damage).toContain('0.98 s of it, from 1.02 s on');
});

test('an Ogg page that claims an hour ends the recording', async () => {
  const bytes = Buffer.from(fixture('stereo.opus'));
  bytes.writeUInt32LE(3600 * 48_000, bytes.lastIndexOf('OggS') + 6);
  const { durationSec, damage } = await infoOf(bytes);
  expect(durationSec).toBeLessThan(2);
  expect(damage).toContain('damaged');
});

test.each([
  ['', /empty/],
  ['RIFF\0\0\0\0WAVE', /no format chunk/],
  ['\0\0\0\x20ftypM4A ', /M4A file cannot be decoded/],
  ['version https://git-lfs.github.com/spec/v1', /Git LFS/],
  ['<html>Not found</html>', /is not WAV/],
  ['fLaC', /truncated/],
  ['OggS', /truncated/],
])('%j is refused with its cause', async (content, cause) => {
  await expect(analyse(Buffer.from(content, 'latin1'))).rejects.toThrow(cause);
});

test('a channel that the recording lacks is refused', async () => {
  await expect(analyse(fixture('mono.flac'), { channel: 1 })).rejects.toThrow('has 1 channel');
});

describe('mutated files give a bounded result or a named fault', () => {
  const speech = tone(() => 150, 0.06, 8000);
  const seeds: [string, Uint8Array, number][] = [
    ...LAYOUTS.filter(({ bytes, isFloat }) => bytes === 2 || (bytes === 4 && isFloat)).map(
      (layout): [string, Uint8Array, number] => [
        `${layout.container} ${layout.bytes}`,
        encodePcm([speech, speech], layout),
        60,
      ],
    ),
    ...COMPRESSED.map((name): [string, Uint8Array, number] => [name, fixture(name).subarray(0, 7000), 25]),
  ];
  const place = fc.oneof({ weight: 3, arbitrary: fc.nat(110) }, { weight: 1, arbitrary: fc.nat(7000) });
  const byte = fc.oneof(fc.constantFrom(0, 0x7f, 0x80, 0xff), fc.nat(255));
  const mutations = fc.array(fc.tuple(place, byte, fc.integer({ min: 1, max: 4 })), {
    minLength: 1,
    maxLength: 3,
  });

  test.each(seeds)('%s', async (_name, seed, numRuns) => {
    // The decoding libraries print each fault that they meet.
    const printing = vi.spyOn(console, 'error').mockImplementation(() => undefined);
    await fc.assert(
      fc.asyncProperty(mutations, fc.option(fc.nat(seed.length), { freq: 2 }), async (changes, length) => {
        const bytes = Uint8Array.from(seed);
        for (const [at, value, count] of changes) bytes.fill(value, at, at + count);
        const result = await analyse(bytes.subarray(0, length ?? undefined), { withCepstra: true }).catch(
          (error) => error,
        );
        if (result instanceof Error) return void expect(result).toBeInstanceOf(UserError);
        expect(result.info.durationSec).toBeLessThan(60);
        expect(result.energyDb.every(Number.isFinite) && result.cepstra.every(Number.isFinite)).toBe(true);
        expect(result.pitch.hz.every((hz) => Number.isNaN(hz) || (hz >= 49.9 && hz <= 1101))).toBe(true);
      }),
      { numRuns: numRuns * Number(process.env.INTONA_FUZZ ?? 1) },
    );
    printing.mockRestore();
  });
});
