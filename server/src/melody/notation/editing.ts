import { UserError } from '../../base/errors';
import { firstWhere } from '../../base/numbers';
import { replace, type Span, type SpanEdit, touches } from '../../base/span';
import { describeLetter, letterSt, LETTERS, signedSt } from '../letters';
import { codeFaults, readSlopes } from '../written-code';
import { tidyContourLine, type ContourLine } from './lines';
import type { Notation } from './notation';
import type { PatternDefinition } from './statements';

interface Suggestion extends SpanEdit {
  readonly kind: 'pattern' | 'letter' | 'template';
  readonly detail: string;
}

const LETTER_SETS = { '[a-z]': 'any rise', '[A-Z]': 'any fall', '[A-a]': 'within 1 st of level' };
/** Level first, then by size, as the small slopes are the common ones. */
const LETTERS_BY_SIZE = [...LETTERS].reverse().sort((a, b) => Math.abs(letterSt(a)) - Math.abs(letterSt(b)));

/** The contours whose lines touch a span. */
export function contoursIn({ contours }: Notation, span: Span): ContourLine[] {
  return contours.slice(
    firstWhere(contours.length, (index) => contours[index].end >= span.start),
    firstWhere(contours.length, (index) => contours[index].start > span.end),
  );
}

/** The pattern whose name stands at an offset, in its definition or in a use. */
export function patternNamedAt(
  { patterns }: Notation,
  offset: number,
): { pattern: PatternDefinition; span: Span } | undefined {
  for (const pattern of patterns) {
    const span = [pattern.nameSpan, ...pattern.uses].find((name) => touches(name, offset));
    if (span) return { pattern, span };
  }
  return undefined;
}

/** Throws a UserError where the new name would change what the file means. Its "$" may be left out. */
export function renamePattern(notation: Notation, pattern: PatternDefinition, newName: string): SpanEdit[] {
  const name = newName.trim().replace(/^\$?/, '$$');
  if (!/^\$[a-zA-Z_][\w-]*$/.test(name)) {
    throw new UserError(
      'A pattern name starts with a Latin letter, and goes on with letters, digits, _ and -.',
    );
  }
  if (notation.patterns.some((other) => other !== pattern && other.name === name)) {
    throw new UserError(`${name} is already defined.`);
  }
  const hidesUse = ({ rule, span }: Notation['problems'][number]): boolean =>
    rule === 'melody-syntax' && lineAt(notation.text, span.start).includes(pattern.name);
  if (notation.problems.some(hidesUse)) {
    throw new UserError(`${pattern.name} also stands on a line with a syntax fault. Mend that line first.`);
  }
  return [pattern.nameSpan, ...pattern.uses].map((span) => replace(span, name));
}

/** Regular spaces in each line. Faulty lines, comments and line ends stay as they are. */
export function formatNotation({ text, contours, tidyLines }: Notation): SpanEdit[] {
  return contours
    .filter(({ code }) => codeFaults(code).length === 0)
    .map((line) => replace(line, tidyContourLine(text.slice(line.start, line.end))))
    .concat(tidyLines)
    .filter((edit) => edit.text !== text.slice(edit.start, edit.end));
}

/** The semitones of each slope, to show after a code: "+2 0 −3". */
export function semitonesOf(code: string): string {
  return readSlopes(code)
    .map(({ letter }) => signedSt(letterSt(letter)))
    .join(' ');
}

export function suggestionsAt({ text, patterns }: Notation, offset: number): Suggestion[] {
  const start = lineStart(text, offset);
  const before = text.slice(start, offset).replace(/"[^"]*"/g, 'name');
  const isPastCode = /[!@"]/.test(before);
  if (isPastCode) return [];
  const suggest = (kind: Suggestion['kind'], typed: string, text: string, detail: string): Suggestion => ({
    kind,
    detail,
    ...replace({ start: offset - typed.length, end: offset }, text),
  });
  const letters = LETTERS_BY_SIZE.map((letter) => suggest('letter', '', letter, describeLetter(letter)));

  if (/^\s*([$%][\w-]*)?$/.test(before)) {
    const typed = before.trimStart();
    const templates = [
      suggest('template', typed, '$name = [b-f] =? [C-Z]', 'a named pattern'),
      suggest('template', typed, '%version 1', 'the version of the notation'),
    ];
    return typed ? templates.filter((template) => template.text[0] === typed[0]) : [...letters, ...templates];
  }
  if (!/^\s*\$/.test(before) || /\[[^\]]*$/.test(before)) return letters;

  const typed = /\$[\w-]*$/.exec(before)?.[0] ?? '';
  const names = patterns
    .filter(({ span }) => span.start !== start)
    .map(({ name, span }) => suggest('pattern', typed, name, text.slice(span.start, span.end).trim()));
  const sets = Object.entries(LETTER_SETS).map(([set, detail]) => suggest('template', '', set, detail));
  return typed ? names : [...names, ...sets, ...letters];
}

function lineStart(text: string, offset: number): number {
  let start = offset;
  while (start > 0 && !'\r\n'.includes(text[start - 1])) start--;
  return start;
}

function lineAt(text: string, offset: number): string {
  return text.slice(lineStart(text, offset)).split(/[\r\n]/, 1)[0];
}
