import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { mean } from '../../server/src/base/numbers';
import { hzToSt } from '../../server/src/base/units';
import { readPinyin } from '../../server/src/languages/mandarin/pinyin';
import { frameAt, frameTime } from '../../server/src/signal/acoustics';
import { exampleCorpus, synthesiseCorpus } from '../../server/src/synthesis/example';
import { LEXICON } from '../../server/src/synthesis/lexicon';
import { finalModel, INITIALS } from '../../server/src/synthesis/phones';

const oneFile = fc.integer().map((seed) => synthesiseCorpus({ files: 2, seed })[seed & 1]);
const items = (grid, name: string) => {
  const { starts, ends, labels } = grid.tiers.find((tier) => tier.name === name);
  return labels.map((label, i) => ({ start: starts[i], end: ends[i], label }));
};

test('every word of the lexicon can be spoken', () => {
  for (const { characters, pinyin } of Object.values(LEXICON).flat()) {
    expect(pinyin).toHaveLength(characters.length);
    for (const syllable of pinyin) {
      const { initial, final } = readPinyin(syllable.slice(0, -1));
      expect(['', ...Object.keys(INITIALS)]).toContain(initial);
      expect(finalModel(final).gestures.length).toBeGreaterThan(0);
    }
  }
});

test.each([
  ['you', '', 'iou'],
  ['yuan', '', 'van'],
  ['wu', '', 'u'],
  ['xue', 'x', 've'],
  ['shi', 'sh', 'iii'],
  ['zi', 'z', 'ii'],
  ['gui', 'g', 'uei'],
  ['shun', 'sh', 'uen'],
])('%s is "%s" and "%s"', (pinyin, initial, final) =>
  expect(readPinyin(pinyin)).toEqual({ initial, final, tone: 0 }),
);

test('intervals fill their tiers, and every edge is a phone edge', () => {
  fc.assert(
    fc.property(oneFile, (file) => {
      const grid = file.grid();
      const phoneEdges = new Set([0, ...items(grid, 'phones').map((phone) => phone.end)]);
      for (const { kind, starts, ends } of grid.tiers) {
        expect(Array.from(ends).filter((end) => !phoneEdges.has(end))).toEqual([]);
        if (kind === 'interval') expect([...starts, grid.end]).toEqual([0, ...ends]);
      }
    }),
  );
});

test('the sound is as long as the grid, is not clipped, and repeats at the true F0', () => {
  fc.assert(
    fc.property(oneFile, (file) => {
      const [samples, { hz }] = [file.samples(), file.pitch()];
      expect(samples.length).toBe(Math.round(file.grid().end * file.sampleRate));
      expect(samples.every((sample) => Math.abs(sample) < 1)).toBe(true);
      const correlations = [...hz.keys()]
        .filter((frame) => hz[frame] > 0)
        .map((frame) => {
          const period = Math.round(file.sampleRate / hz[frame]);
          const from = Math.round(frameTime(frame) * file.sampleRate) - period;
          const dot = (a, b) =>
            samples.subarray(a, a + period).reduce((total, x, i) => total + x * samples[b + i], 0);
          return dot(from, from + period) / Math.sqrt(dot(from, from) * dot(from + period, from + period));
        });
      expect(mean(correlations)).toBeGreaterThan(0.8);
    }),
    { numRuns: 8 },
  );
});

test('a file depends on its seed and index, and not on the number of files or the order of calls', () => {
  const [few, many] = [synthesiseCorpus({ files: 2 })[1], synthesiseCorpus({ files: 100_000 })[1]];
  const grid = few.grid();
  expect(Buffer.from(many.samples().buffer).equals(Buffer.from(few.samples().buffer))).toBe(true);
  expect(many.grid()).toEqual(grid);
  expect(synthesiseCorpus({ files: 2, seed: 2 })[1].grid()).not.toEqual(grid);
});

test('a file is as long as was asked', () => {
  const { end } = synthesiseCorpus({ files: 1, minDurationSec: 600 })[0].grid();
  expect(end).toBeGreaterThanOrEqual(600);
  expect(end).toBeLessThan(612);
});

describe('prosody', () => {
  const finals = synthesiseCorpus({ files: 30, speakers: 1 }).flatMap((file) => {
    const [grid, { hz }, samples] = [file.grid(), file.pitch(), file.samples()];
    const stAt = (sec: number) => hzToSt(hz[frameAt(sec, hz.length)]);
    return items(grid, 'phones')
      .filter((phone) => /\d$/.test(phone.label))
      .map(({ start, end, label }) => ({
        tone: label.at(-1),
        sec: end - start,
        st: stAt((start + end) / 2),
        riseSt: stAt(end - 0.03) - stAt(start + 0.02),
        power: mean(samples.slice(start * file.sampleRate, end * file.sampleRate).map((x) => x * x)),
        breakAfter: items(grid, 'breaks').find((point) => point.end === end)?.label,
        isProminent: items(grid, 'prominence').find((item) => item.end === end).label === 'S',
      }));
  });
  const average = (key: string, keep) => mean(finals.filter(keep).map((final) => final[key]));

  test('tones have their heights and shapes', () => {
    const of = (tone: string, key: string) => average(key, (final) => final.tone === tone);
    expect(of('1', 'st') - of('3', 'st')).toBeGreaterThan(5);
    expect(of('2', 'riseSt')).toBeGreaterThan(1.5);
    expect(of('4', 'riseSt')).toBeLessThan(-3);
  });

  test('a phrase ends long and low', () => {
    const ending = (key: string, level?: string) =>
      average(key, (final) => final.tone === '1' && final.breakAfter === level);
    expect(ending('sec', '4') / ending('sec')).toBeGreaterThan(1.3);
    expect(ending('st', '4')).toBeLessThan(ending('st') - 0.5);
  });

  test('a prominent syllable is louder', () => {
    const power = (isProminent: boolean) => average('power', (final) => final.isProminent === isProminent);
    expect(power(true) / power(false)).toBeGreaterThan(1.8);
  });
});

test('the example differs from the truth in the files that list a planted error, and only there', () => {
  const files = exampleCorpus();
  const differs = (file) => JSON.stringify(file.grid()) !== JSON.stringify(file.trueGrid());
  expect(files.map(differs)).toEqual(files.map((file) => file.planted() !== undefined));
  expect(files.filter(differs)).toHaveLength(10);
});
