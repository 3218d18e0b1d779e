import { sum } from '../../base/numbers';
import { replace, type SpanEdit } from '../../base/span';
import { isUnicode, reinterpret } from '../../textgrid/encoding';
import type { GridFile } from '../../textgrid/grid';
import { mention } from '../../textgrid/spelling';
import { defineRule, type Fix, type Problem } from '../rule';
import { storingAsUtf8 } from './wide-encoding';

const CHOICES = [
  ['iso-8859-1', 'ISO 8859-1'],
  ['windows-1252', 'Windows-1252'],
  ['macroman', 'MacRoman'],
  ['gbk', 'GBK'],
];
/** In GBK a character's second byte may be an ASCII letter, so a stretch runs on to the next space or quote. */
const NON_ASCII_STRETCH = /[^\0-\x7f][^\0- "]*/g;
/** In a text that was read as ISO 8859-1: a run of UTF-8 characters, or else one byte that belongs to none. */
const UTF8_OR_STRAY =
  /(?:[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3})+|[\x80-\xff]/g;

export const legacyEncoding = defineRule({
  id: 'legacy-encoding',
  severity: 'warning',
  why: 'Praat reads a file that is neither UTF-8 nor UTF-16 as ISO 8859-1 on Linux, Windows-1252 on Windows and MacRoman on macOS. Name the true one as `encoding` in `intona.json`. A UTF-8 file with a stray byte is an error, as Praat then garbles every non-ASCII label.',
  fix: 'Converts to UTF-8, from an encoding that you pick in the editor. Stray bytes in UTF-8 are taken for ISO 8859-1 (unsafe).',
  check: ({ file }) => (isUnicode(file.encoding) || file.encoding === 'binary' ? [] : [problemOf(file)]),
});

function problemOf({ grid, encoding, isEncodingAssumed, whyUnwritable }: GridFile): Problem {
  const stretches = matchesOf(NON_ASCII_STRETCH, grid.text);
  const span = stretches[0] ?? { start: 0, end: 0 };
  if (whyUnwritable)
    return { span, severity: 'error', message: `The file is read as ${encoding}, but ${whyUnwritable}` };
  if (!isEncodingAssumed) {
    const message = `The file is ${encoding}: Praat reads it by a preference that differs between computers, and may garble it`;
    return { span, message, fixes: () => [storingAsUtf8(`Convert from ${encoding} to UTF-8`, false)] };
  }

  const mixture = mixtureIn(grid.text);
  if (mixture) return mixture;
  const readAs = (chosen: string): SpanEdit[] =>
    stretches.map((each) => replace(each, reinterpret(each.text, chosen)));
  const isValid = ({ text }: SpanEdit): boolean => !text.includes('\ufffd');
  const fixes = (): Fix[] =>
    CHOICES.flatMap(([chosen, name]) => {
      const edits = readAs(chosen);
      const title = `Convert to UTF-8 from ${name}, which reads ${mention(edits[0].text)} here`;
      return edits.every(isValid) ? [{ ...storingAsUtf8(title, false), edits }] : [];
    });
  const message =
    'The file is not UTF-8, so its letters are ambiguous. It is read as ISO 8859-1, as by Praat on Linux: name its "encoding" in intona.json, or convert it';
  return { span, message, fixes };
}

/** A UTF-8 file with stray bytes. Some bytes of GBK pass for UTF-8 too, so at least two in three must. */
function mixtureIn(text: string): Problem | undefined {
  const matches = matchesOf(UTF8_OR_STRAY, text);
  const strays = matches.filter((match) => match.text.length === 1);
  const runs = matches.filter((match) => match.text.length > 1);
  const edits = runs.map((run) => replace(run, reinterpret(run.text, 'utf-8')));
  const isMostlyUtf8 = sum(runs.map((run) => run.text.length)) >= 2 * strays.length;
  if (strays.length === 0 || !isMostlyUtf8 || edits.some((edit) => edit.text.includes('\ufffd')))
    return undefined;
  // Stray bytes side by side may be a character of another encoding.
  const isOffer = strays.some((stray, at) => stray.end === strays[at + 1]?.start);
  return {
    span: strays[0],
    severity: 'error',
    message: `This is not UTF-8, unlike other text in the file: Praat will garble every non-ASCII label, such as ${mention(edits[0].text)}`,
    fixes: () => [{ ...storingAsUtf8('Convert the rest from ISO 8859-1 to UTF-8', false), isOffer, edits }],
  };
}

function matchesOf(pattern: RegExp, text: string): SpanEdit[] {
  return Array.from(text.matchAll(pattern), ({ 0: match, index }) =>
    replace({ start: index, end: index + match.length }, match),
  );
}
