import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyEdits, editBetween, insert, replace } from '../../server/src/base/span';

const text = fc
  .array(fc.constantFrom('a', 'b', '\r\n', '\n', '\r', '𠀀', '𠀁'), { maxLength: 12 })
  .map((parts) => parts.join(''));

test('edits apply at their original offsets, in any order', () => {
  expect(applyEdits('abcd', [replace({ start: 2, end: 3 }, 'XX'), insert(0, '1'), insert(0, '2')])).toBe(
    '12abXXd',
  );
});

test('overlapping edits are refused', () => {
  const edits = [replace({ start: 0, end: 2 }, ''), replace({ start: 1, end: 3 }, '')];
  expect(() => applyEdits('abcd', edits)).toThrow('overlap');
});

test('the edit between two texts gives the second, and splits no character or line end', () => {
  fc.assert(
    fc.property(text, text, (before, after) => {
      const edit = editBetween(before, after);
      expect(applyEdits(before, [edit])).toBe(after);
      for (const offset of [edit.start, edit.end]) {
        expect(before.slice(0, offset).isWellFormed()).toBe(true);
        expect(before.slice(Math.max(0, offset - 1), offset + 1)).not.toBe('\r\n');
      }
    }),
    { numRuns: 1000 },
  );
});
