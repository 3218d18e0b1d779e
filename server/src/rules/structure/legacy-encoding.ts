import { replace, type SpanEdit } from '../../base/span';
import { isUnicode, reinterpret } from '../../textgrid/encoding';
import type { GridFile } from '../../textgrid/grid';
import { mention } from '../../textgrid/spelling';
import { defineRule, type Fix, type Problem } from '../rule';
import { NO_PROBLEMS } from './syntax-rule';

const storeAs = { encoding: 'utf-8', hasBom: false };
const CHOICES = [
  ['iso-8859-1', 'ISO 8859-1'],
  ['windows-1252', 'Windows-1252'],
  ['macroman', 'MacRoman'],
  ['gbk', 'GBK'],
];
/** In GBK a character's second byte may be an ASCII letter, so a stretch runs on to the next space or quote. */
const NON_ASCII_STRETCH = /[^\0-\x7f][^\0- "]*/g;

export const legacyEncoding = defineRule({
  id: 'legacy-encoding',
  severity: 'warning',
  why: 'Praat reads a file that is neither UTF-8 nor UTF-16 as ISO 8859-1 on Linux, Windows-1252 on Windows and MacRoman on macOS. Name the true one as `encoding` in `intona.json`. A UTF-8 file with a stray byte is an error, as Praat then garbles every non-ASCII label.',
  fix: 'Converts to UTF-8, from an encoding that you pick in the editor.',
  check: ({ file }) =>
    isUnicode(file.encoding) || file.encoding === 'binary' ? NO_PROBLEMS : [problemOf(file)],
});

function problemOf({ grid, encoding, isEncodingAssumed, whyUnwritable }: GridFile): Problem {
  const stretches = Array.from(grid.text.matchAll(NON_ASCII_STRETCH), ({ 0: text, index }) =>
    replace({ start: index, end: index + text.length }, text),
  );
  const span = stretches[0] ?? { start: 0, end: 0 };
  if (whyUnwritable)
    return { span, severity: 'error', message: `The file is read as ${encoding}, but ${whyUnwritable}` };
  if (!isEncodingAssumed) {
    const message = `The file is ${encoding}: Praat reads it by a preference that differs between computers, and may garble it`;
    return {
      span,
      message,
      fixes: () => [{ title: `Convert from ${encoding} to UTF-8`, isSafe: false, storeAs }],
    };
  }

  const readAs = (chosen: string): SpanEdit[] =>
    stretches.map((each) => replace(each, reinterpret(each.text, chosen)));
  const isValid = ({ text }: SpanEdit): boolean => !text.includes('\ufffd');
  const asUtf8 = readAs('utf-8');
  const valid = asUtf8.filter(isValid);
  if (valid.length * 2 >= stretches.length) {
    return {
      span: asUtf8.find((each) => !isValid(each)) ?? span,
      severity: 'error',
      message: `This is not UTF-8, unlike other text in the file: Praat will garble every non-ASCII label, such as ${mention(valid[0].text)}`,
      fixes: () => [
        { title: 'Convert the rest from ISO 8859-1 to UTF-8', isSafe: false, edits: valid, storeAs },
      ],
    };
  }
  const fixes = (): Fix[] =>
    CHOICES.flatMap(([chosen, name]) => {
      const edits = readAs(chosen);
      const title = `Convert to UTF-8 from ${name}, which reads ${mention(edits[0].text)} here`;
      return edits.every(isValid) ? [{ title, isSafe: false, edits, storeAs }] : [];
    });
  const message =
    'The file is not UTF-8, so its letters are ambiguous. It is read as ISO 8859-1, as by Praat on Linux: name its "encoding" in intona.json, or convert it';
  return { span, message, fixes };
}
