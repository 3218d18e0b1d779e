import { expect, test } from 'vitest';
import { Random } from '../../server/src/base/random';
import { stToHz } from '../../server/src/base/units';
import { measureVoice, shareVoices } from '../../server/src/corpus/voice';

const sampleAt = (st, frames = 200) =>
  measureVoice({
    speech: { phrases: [] },
    pitch: { hz: new Float32Array(frames).fill(stToHz(st)), doubtful: new Uint8Array(frames) },
  });
const registers = (samples) => {
  const voices = shareVoices(samples);
  return samples.map((sample) => Math.round(voices.get(sample).meanSt));
};
const around = (st, count, random) => Array.from({ length: count }, () => sampleAt(random.normal(st, 1)));

test("one speaker's sentences share a voice", () => {
  expect(new Set(registers(around(10, 200, new Random(1))))).toEqual(new Set([10]));
});

test('a man and a woman in one folder get a voice each', () => {
  const random = new Random(2);
  expect(registers([...around(2, 50, random), ...around(13, 50, random)])).toEqual([
    ...Array(50).fill(2),
    ...Array(50).fill(13),
  ]);
});

test('a long recording is normalised by itself', () => {
  expect(registers([sampleAt(3, 4000), sampleAt(6, 4000)])).toEqual([3, 6]);
});
