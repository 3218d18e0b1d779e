import type { Span } from '../../base/span';
import type { TimeRange } from '../../base/units';
import { frameAt } from '../../signal/acoustics';

/** What a contour line says. */
interface ContourText {
  readonly name?: string;
  readonly code: string;
  /** A grid, a recording or an F0 file. */
  readonly source?: string;
  /** Without it, a source is meant whole. */
  readonly range?: TimeRange;
}

/** Its span is the line's. */
export interface ContourLine extends ContourText, Span {
  readonly codeSpan: Span;
  /** From the opening quote of the source to the last time. */
  readonly sourceSpan?: Span;
}

export const WHOLE_FILE: TimeRange = { start: 0, end: Infinity };

const SPACE = String.raw`[^\S\r\n]*`;
const STRING = String.raw`"(?:[^"]|"")*"`;
const NUMBER = String.raw`\d+(?:\.\d+)?`;
const BARE_NAME = String.raw`(?!\s)[\w=\x80-\uffff][^\s"!@:]*`;
const CODE = String.raw`(?!\s)[\w=\x80-\uffff](?:[^"!@:]*[^\s"!@:])?`;

/** The grammar's Contour rule, with an optional comment. The groups follow each other, which gives offsets. */
const CONTOUR_LINE = new RegExp(
  `^(${SPACE}(?:(${BARE_NAME}|${STRING})${SPACE}:${SPACE})?)(${CODE})` +
    `(?:(${SPACE}@${SPACE})((${STRING})(?:${SPACE}(${NUMBER})${SPACE}-${SPACE}(${NUMBER}))?))?${SPACE}(!.*)?$`,
  's',
);

/**
 * Sorts the lines of a text into well-formed contours and the rest: patterns, and lines with a fault of syntax.
 * Blank lines and comments are in neither. Langium would take 80 times a large file's size in memory.
 */
export function scanLines(
  text: string,
  onContour: (line: ContourLine) => void,
  onOther: (line: Span) => void,
): void {
  for (const { 0: line, index: start } of text.matchAll(/[^\r\n]+/g)) {
    const contour = contourOfLine(line, start);
    if (contour) onContour(contour);
    else if (!/^\s*(!|$)/.test(line)) onOther({ start, end: start + line.length });
  }
}

/** Undefined unless the line is a well-formed contour. `start` is its offset in the text. */
export function contourOfLine(line: string, start = 0): ContourLine | undefined {
  const match = CONTOUR_LINE.exec(line);
  if (!match) return undefined;
  const [, lead, name, code, separator, place, source, from, to] = match;
  const codeSpan = { start: start + lead.length, end: start + lead.length + code.length };
  const sourceStart = codeSpan.end + (separator?.length ?? 0);
  return {
    start,
    end: start + line.length,
    code,
    codeSpan,
    name: name && unquote(name),
    source: source && unquote(source),
    sourceSpan: place ? { start: sourceStart, end: sourceStart + place.length } : undefined,
    range: from ? { start: Number(from), end: Number(to) } : undefined,
  };
}

export function writeContourLine({ name, code, source, range }: ContourText): string {
  const head = name ? `${/^[\p{L}\p{N}_][\p{L}\p{N}_.-]*$/u.test(name) ? name : quote(name)}: ` : '';
  if (source === undefined) return head + code;
  const times = range ? ` ${spellTime(range.start)}-${spellTime(range.end)}` : '';
  return `${head}${code} @ ${quote(source)}${times}`;
}

/** A well-formed contour line with regular spaces. Names, times and comments keep their spelling. */
export function tidyContourLine(line: string): string {
  const [, , name, code, , , source, from, to, comment] = CONTOUR_LINE.exec(line) ?? [];
  if (code === undefined) return line;
  const parts = [
    name && `${name}:`,
    code.replace(/\s+/g, ' '),
    source && `@ ${source}`,
    from && `${from}-${to}`,
  ];
  return [...parts, comment?.trimEnd()].filter(Boolean).join(' ');
}

/** The shortest spelling, from milliseconds on, that selects the same F0 frames, so that the code stays true. */
function spellTime(time: number): string {
  const sec = Math.max(0, time);
  let decimals = 3;
  while (decimals < 12 && frameAt(Number(sec.toFixed(decimals)), Infinity) !== frameAt(sec, Infinity))
    decimals++;
  return sec.toFixed(decimals);
}

/** Quotes are doubled as in Praat, so a backslash in a path is only a backslash. */
function quote(text: string): string {
  return `"${text.replace(/[\r\n]+/g, ' ').replaceAll('"', '""')}"`;
}

function unquote(text: string): string {
  return text.startsWith('"') ? text.slice(1, -1).replaceAll('""', '"') : text;
}
