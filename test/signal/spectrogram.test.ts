import fc from 'fast-check';
import { expect, test } from 'vitest';
import { argMax } from '../../server/src/base/numbers';
import { columnPeaks, mergePeaks } from '../../server/src/signal/peaks';
import { DB_PER_LEVEL, spectrogram } from '../../server/src/signal/spectrogram';

const sine = (hz, rate, amplitude = 0.5) =>
  Float32Array.from({ length: rate / 10 }, (_, i) => amplitude * Math.sin((2 * Math.PI * hz * i) / rate));
const middleColumn = (samples, rate) =>
  spectrogram(samples, rate, { firstSample: rate / 20, samplesPerColumn: rate / 1000, count: 1 });

test('a tone is darkest at its frequency, at any sample rate', () => {
  const rates = fc.constantFrom(8000, 11025, 16000, 44100, 48000, 96000);
  fc.assert(
    fc.property(rates, fc.integer({ min: 1200, max: 3500 }), (rate, hz) => {
      const { levels, rows, topHz } = middleColumn(sine(hz, rate), rate);
      const darkest = [...levels.keys()].filter((row) => levels[row] === levels[argMax(levels)]);
      const centreHz = (((darkest[0] + darkest.at(-1)) / 2) * topHz) / rows;
      expect(Math.abs(centreHz - hz)).toBeLessThan(50);
      expect(Math.abs(topHz - Math.min(5000, rate / 2))).toBeLessThan(50);
    }),
  );
});

test('levels are decibels, with 6 dB of pre-emphasis an octave', () => {
  const peakDb = (hz, amplitude) =>
    DB_PER_LEVEL * Math.max(...middleColumn(sine(hz, 16000, amplitude), 16000).levels);
  expect(peakDb(1000, 0.5) - peakDb(1000, 0.05)).toBeCloseTo(20, 0);
  expect(Math.abs(peakDb(2000, 0.1) - peakDb(1000, 0.1) - 6)).toBeLessThanOrEqual(0.5);
});

test('a click falls in its own column, and outside the samples is silence', () => {
  const samples = new Float32Array(1600);
  samples[840] = 1;
  const { levels, rows } = spectrogram(samples, 16000, {
    firstSample: -160,
    samplesPerColumn: 16,
    count: 130,
  });
  const row = Array.from({ length: 130 }, (_, column) => levels[column * rows + 40]);
  expect(argMax(row)).toBe(62);
  expect([row[0], row[129]]).toEqual([0, 0]);
});

test('the peaks of a column enclose all its samples, and neighbouring columns meet', () => {
  const sound = fc.float32Array({ min: -1, max: 1, noNaN: true, minLength: 1, maxLength: 200 });
  fc.assert(
    fc.property(sound, fc.double({ min: 0.2, max: 30, noNaN: true }), (samples, samplesPerColumn) => {
      const count = Math.floor(samples.length / samplesPerColumn) + 1;
      const peaks = columnPeaks(samples, { firstSample: 0, samplesPerColumn, count });
      const isEnclosed = samples.every((sample, i) => {
        const column = Math.floor(i / samplesPerColumn);
        return sample * 32767 >= peaks[2 * column] - 1 && sample * 32767 <= peaks[2 * column + 1] + 1;
      });
      const meets = (column) =>
        peaks[2 * column] <= peaks[2 * column + 3] + 1 && peaks[2 * column + 2] <= peaks[2 * column + 1] + 1;
      expect(
        isEnclosed && Array.from({ length: count - 1 }, (_, column) => meets(column)).every(Boolean),
      ).toBe(true);
    }),
  );
});

test('merged peaks keep the extremes', () => {
  const fine = Int16Array.of(-1, 2, -9, 3, -2, 8, -1, 1);
  expect([...mergePeaks(fine, { firstSample: 0, samplesPerColumn: 2, count: 3 })]).toEqual([
    -9, 3, -2, 8, 0, 0,
  ]);
});
