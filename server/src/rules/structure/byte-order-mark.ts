import { defineRule } from '../rule';
import { storingAsUtf8 } from './wide-encoding';

export const byteOrderMark = defineRule({
  id: 'byte-order-mark',
  severity: 'hint',
  why: 'Praat skips a UTF-8 byte order mark, but it defeats the header check of other programs. In the chronological form it defeats that of Praat too, which is an error.',
  fix: 'Drops the mark. Unless Praat refuses the file, this is only offered in the editor.',
  *check({ file, grid }) {
    if (!file.hasBom || file.encoding !== 'utf-8') return;
    const isRefused = grid.form === 'chronological';
    yield {
      span: { start: 0, end: 0 },
      severity: isRefused ? 'error' : undefined,
      message: isRefused
        ? 'Praat refuses a chronological grid that opens with a UTF-8 byte order mark'
        : 'The file opens with a UTF-8 byte order mark, which Praat skips but some other programs do not',
      fixes: () => [storingAsUtf8('Drop the byte order mark', isRefused)],
    };
  },
});
