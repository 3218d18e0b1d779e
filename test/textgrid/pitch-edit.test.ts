import fc from 'fast-check';
import { expect, test } from 'vitest';
import { editPitchTier } from '../../server/src/textgrid/pitch-edit';
import { readPitchFile, writePitchTier } from '../../server/src/textgrid/pitch-file';

const edited = (text, change, encoding = 'utf8') =>
  Buffer.from(editPitchTier(Buffer.from(text, encoding), change)).toString(encoding);
const SHEET = '"ooTextFile"\r\n"PitchTier"\r\n0 1 3\r\n0.10\t1.0e2\r\n0.20\t210.50\r\n0.30\t099 ! creak\r\n';

test('other points keep their spelling, comments and line ends', () => {
  expect(edited(SHEET, (time, hz) => (time === 0.2 ? hz / 2 : hz))).toBe(SHEET.replace('210.50', '105.25'));
  expect(edited(SHEET, (time, hz) => (time === 0.2 ? undefined : hz))).toBe(
    SHEET.replace('0.20\t210.50\r\n', '').replace('0 1 3', '0 1 2'),
  );
});

test('UTF-16 stays UTF-16', () => {
  expect(edited(`\ufeff${SHEET}`, (time, hz) => (time === 0.1 ? 2 * hz : hz), 'utf16le')).toBe(
    `\ufeff${SHEET.replace('1.0e2', '200')}`,
  );
});

test('an edited long file is the file that would be written for the corrected points', () => {
  const points = fc.array(
    fc.tuple(fc.double({ min: 50, max: 500, noNaN: true }), fc.constantFrom(1, 0.5, 2, NaN)),
    { maxLength: 15 },
  );
  fc.assert(
    fc.property(points, (all) => {
      const file = (hz) => writePitchTier({ start: 0, end: 20, times: all.map((_, point) => point), hz });
      const result = edited(file(all.map(([hz]) => hz)), (time, hz) => hz * all[time][1] || undefined);
      expect(result).toBe(file(all.map(([hz, factor]) => hz * factor)));
    }),
  );
});

test('a binary PitchTier stays binary', () => {
  const reals = (...values) => Buffer.from(Float64Array.from(values).buffer).swap64();
  const file = (...points) =>
    Buffer.concat([
      Buffer.from('ooBinaryFile\x09PitchTier'),
      reals(0, 1),
      Buffer.of(0, 0, 0, points.length / 2),
      reals(...points),
    ]);
  const result = editPitchTier(file(0.1, 100, 0.2, 220, 0.3, 90), (time, hz) =>
    time === 0.1 ? undefined : time === 0.2 ? hz / 2 : hz,
  );
  expect(Buffer.from(result)).toEqual(file(0.2, 110, 0.3, 90));
  expect([...readPitchFile(result).hz]).toEqual([110, 90]);
});

test('a Pitch is not edited, and a broken file is refused', () => {
  const pitch = '"ooTextFile"\n"Pitch 1"\n0 1 1 0.01 0.5 600 2\n0.9 1 120 0.8\n';
  expect(editPitchTier(Buffer.from(pitch), () => undefined)).toBeUndefined();
  expect(() => edited(SHEET.replace('0 1 3', '0 1 2'), () => 1)).toThrow('more values than it declares');
});
