import { replace } from '../../base/span';
import { countOf } from '../../base/units';
import { isWide } from '../../textgrid/encoding';
import { defineRule } from '../rule';

export const nulCharacter = defineRule({
  id: 'nul-character',
  severity: 'error',
  why: 'In a UTF-16 file Praat stops reading at a NUL character. From other files it deletes them, which gets a warning.',
  fix: 'Deletes them all.',
  check({ file, grid: { text, tiers } }) {
    const first = text.search(/\0/);
    if (first < 0 || tiers.length === 0) return [];
    const edits = Array.from(text.matchAll(/\0+/g), (run) =>
      replace({ start: run.index, end: run.index + run[0].length }, ''),
    );
    const count = edits.reduce((total, { start, end }) => total + end - start, 0);
    const endsTheText = isWide(file.encoding) && file.hasBom && /[^\0\s]/.test(text.slice(first));
    const splitsAValue = edits.some(({ start, end }) => /^[-+.\d]{2}$/.test(text[start - 1] + text[end]));
    return [
      {
        span: edits[0],
        severity: endsTheText || splitsAValue ? undefined : 'warning',
        message: endsTheText
          ? 'Praat stops reading at this NUL character, and refuses the file or loses the rest'
          : `The file has ${countOf(count, 'NUL character')}, which Praat deletes and other programs stop at`,
        fixes: () => [{ title: 'Delete the NUL characters', isSafe: true, edits }],
      },
    ];
  },
});
