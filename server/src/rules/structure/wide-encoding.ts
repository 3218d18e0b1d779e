import { replace } from '../../base/span';
import { isWide, UTF8 } from '../../textgrid/encoding';
import type { GridFile } from '../../textgrid/grid';
import { defineRule, type Fix, type Problem } from '../rule';

const TOP = { start: 0, end: 0 };

export const wideEncoding = defineRule({
  id: 'wide-encoding',
  severity: 'hint',
  why: 'Praat saves any grid with non-ASCII labels as UTF-16, which git and many programs take for binary. UTF-32, and UTF-16 without a byte order mark, are faults: Praat refuses the first and garbles the second.',
  fix: 'Adds the missing mark, or converts UTF-32. Converting sound UTF-16 to UTF-8 is only offered in the editor.',
  check: ({ file }) => (isWide(file.encoding) ? [problemOf(file)] : []),
});

function problemOf({ grid, encoding, hasBom }: GridFile): Problem {
  if (encoding.includes('32')) {
    return {
      span: TOP,
      severity: 'error',
      message: 'Praat refuses UTF-32 files',
      fixes: () => [storingAsUtf8('Convert to UTF-8', true)],
    };
  }
  if (!hasBom) {
    const garbled = grid.text.search(/[^\0-\xff]/);
    const isHarmless = garbled < 0 && grid.form !== 'chronological';
    return {
      span: garbled < 0 ? TOP : { start: garbled, end: garbled + 1 },
      severity: isHarmless ? 'warning' : 'error',
      message: `The file is UTF-16 without a byte order mark: Praat ${garbled < 0 ? 'takes it for a damaged 8-bit file' : 'garbles every character beyond Latin-1'}`,
      fixes: () => [
        { title: 'Add the byte order mark', isSafe: !isHarmless, storeAs: { encoding, hasBom: true } },
      ],
    };
  }
  const half = grid.text.search(/\p{Surrogate}/u);
  if (half >= 0) {
    const message = 'This is half of a UTF-16 character, which Praat replaces with "�"';
    const span = { start: half, end: half + 1 };
    const mend: Fix = { title: 'Write "�" in its place', isSafe: false, edits: [replace(span, '\ufffd')] };
    return { span, severity: 'error', message, fixes: () => [mend] };
  }
  const message = `The file is ${encoding.toUpperCase()}, which Praat reads but git and some other programs do not`;
  return { span: TOP, message, fixes: () => [storingAsUtf8('Convert to UTF-8', false)] };
}

/** Unless it is safe, it is only offered. */
export function storingAsUtf8(title: string, isSafe: boolean): Fix {
  return { title, isSafe, isOffer: !isSafe, storeAs: UTF8 };
}
