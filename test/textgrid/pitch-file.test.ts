import fc from 'fast-check';
import { expect, test } from 'vitest';
import { editPitchTier } from '../../server/src/textgrid/pitch-edit';
import { readPitchFile, writePitchTier } from '../../server/src/textgrid/pitch-file';

const pointsOf = (content: string | Uint8Array) => {
  const { times, hz } = readPitchFile(Buffer.from(content));
  return Array.from(times, (time, at) => [time, hz[at]]);
};

test('a PitchTier reads back as it was written', () =>
  fc.assert(
    fc.property(fc.array(fc.double({ min: 30, max: 900, noNaN: true })), (hz) => {
      const times = hz.map((_, at) => at / 70);
      expect(pointsOf(writePitchTier({ start: 0, end: 9, times, hz }))).toEqual(
        times.map((time, at) => [time, hz[at]]),
      );
    }),
  ));

test("a frame's pitch is its first candidate, and is unvoiced at 0, at the ceiling or without any", () => {
  const frames = ['0.5 2 100 0.1 200 0.9', '0.5 2 0 0 200 0.9', '0.5 1 600 0.9', '0.5 0'];
  expect(pointsOf(`"ooTextFile"\n"Pitch 1"\n0 4 4 1 0.5 600 2\n${frames.join('\n')}\n`)).toEqual([
    [0.5, 100],
    [1.5, NaN],
    [2.5, NaN],
    [3.5, NaN],
  ]);
});

test('in a binary Pitch of the first version, only the intensity is a short real', () => {
  const twoFrames =
    'b29CaW5hcnlGaWxlBVBpdGNoAAAAAAAAAAA/8AAAAAAAAAAAAAI/hHrhR64Uez90euFHrhR7QILAAAAAAAAAAT8AAAAAAAABQFkAAAAAAAA/7MzMzMzMzT8AAAAAAAABQGkAAAAAAAA/7MzMzMzMzQ==';
  expect(pointsOf(Buffer.from(twoFrames, 'base64'))).toEqual([
    [0.005, 100],
    [0.015, 200],
  ]);
});

test('a headerless spreadsheet is read and edited as it is', () => {
  const edited = editPitchTier(Buffer.from('0.1\t100\r\n0.2\t400\r\n0.3\t90\r\n'), (time, hz) =>
    time === 0.2 ? undefined : 2 * hz,
  );
  expect(Buffer.from(edited).toString()).toBe('0.1\t200\r\n0.3\t180\r\n');
  expect(pointsOf(edited)).toEqual([
    [0.1, 200],
    [0.3, 180],
  ]);
});

test.each([
  ['"ooTextFile"\n"PitchTier"\n0 1 2\n0.1 100\n', 'it ends before all the declared values'],
  ['"ooTextFile"\n"PitchTier"\n0 1 1\n0.1 100\n0.2 110\n', 'line 5: it has more values than it declares'],
  ['"ooTextFile"\n"PitchTier"\n0 1 1\n0,1 100\n', 'line 4: Praat reads "0,1" as 0'],
  ['0.1\t100\n0,2\t110\n', 'line 2 is not a time and an F0'],
])('a faulty file gets its cause (%#)', (text, cause) => expect(() => pointsOf(text)).toThrow(cause));
