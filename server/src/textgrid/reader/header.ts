import { distance } from 'fastest-levenshtein';
import { insert, replace } from '../../base/span';
import type { SyntaxFault } from '../grid';
import { endOfLine, lineEndOf } from '../lines';
import { mention } from '../spelling';
import { isSpace, Scanner } from './scanner';

export const CHRONOLOGICAL_HEADER = '"Praat chronological TextGrid text file"';
export const textHeader = (className: string): string =>
  `File type = "ooTextFile"\nObject class = "${className}"\n\n`;

const USUAL_HEADER = textHeader('TextGrid').trimEnd();
/** Praat looks for "TextFile" only in the first bytes. */
const LAST_TYPE_OFFSET = 39;
const SEARCHED_LENGTH = 4096;
const GRID_WORD = /<exists>|"(?:Interval|Text)Tier"/;

export interface Header {
  /** Undefined if the text is no Praat file at all. */
  readonly className: string | undefined;
  readonly isChronological: boolean;
  /** Where the object's own values begin. */
  readonly end: number;
  readonly faults: readonly SyntaxFault[];
}

/** Reads the file type and the object's class. What is missing or misspelt is taken to be a TextGrid's. */
export function readHeader(text: string): Header {
  if (text.startsWith(USUAL_HEADER) && text.charCodeAt(USUAL_HEADER.length) === 0x0a) {
    return { className: 'TextGrid', isChronological: false, end: USUAL_HEADER.length, faults: [] };
  }
  const opening = text.slice(0, SEARCHED_LENGTH);
  const type = /(\w*)Text2?File|"Praat chronological TextGrid text file"/.exec(opening);
  // Below a tier, it is only a label.
  if (!type || GRID_WORD.test(opening.slice(0, type.index))) return missingHeader(text, opening);

  const faults: SyntaxFault[] = [];
  const isChronological = type[0] === CHRONOLOGICAL_HEADER;
  const typeLineEnd = endOfLine(text, type.index);
  const before = opening.slice(0, type.index);
  const isTooFar = isChronological
    ? type.index > 0
    : /[\r\n]/.test(before) || Buffer.byteLength(before + type[1]) > LAST_TYPE_OFFSET;
  if (isTooFar) faults.push(lateHeader(text, isChronological ? before : withoutKey(before), typeLineEnd));
  if (isChronological) {
    const end = type.index + type[0].length;
    if (end < text.length && !isSpace(text.charCodeAt(end))) {
      const repair = { title: 'Add the space', isSafe: true, edits: [insert(end, ' ')] };
      const message = 'Praat refuses the file: a space or a line end must follow the file type';
      faults.push({ kind: 'header', span: { start: type.index, end }, message, repair });
    }
    return { className: 'TextGrid', isChronological, end, faults };
  }

  // The oldest files name their class in the file type: "PitchTierTextFile".
  if (!type[1].endsWith('oo') && type[1] !== '' && before === '' && !type[0].includes('2')) {
    return { className: type[1], isChronological, end: typeLineEnd, faults };
  }
  if (!type[0].endsWith('ooTextFile')) {
    const span = { start: type.index, end: type.index + type[0].length };
    const repair = { title: 'Write "ooTextFile"', isSafe: true, edits: [replace(span, 'ooTextFile')] };
    faults.push({ kind: 'header', span, message: `Praat refuses the file type ${mention(type[0])}`, repair });
  }
  return { ...readClass(text, type.index + type[0].length, typeLineEnd, faults), isChronological, faults };
}

function readClass(
  text: string,
  typeEnd: number,
  typeLineEnd: number,
  faults: SyntaxFault[],
): Pick<Header, 'className' | 'end'> {
  const scanner = new Scanner(text, typeLineEnd);
  const sharedLine = /[ \t]+(?:Object class = )?"TextGrid"/.exec(text.slice(typeEnd, typeLineEnd));
  const hasClass = scanner.next() === 'string';
  if (hasClass && scanner.label === 'Collection') {
    const { end } = scanner;
    const isOneGrid = scanner.next() === 'number' && scanner.value === 1 && scanner.next() === 'string';
    const { label: className } = scanner;
    return isOneGrid && scanner.next() === 'string'
      ? { className, end: scanner.end }
      : { className: 'Collection', end };
  }
  if (hasClass && /^TextGrid(?: 0)?$/.test(scanner.label)) return { className: 'TextGrid', end: scanner.end };
  if (hasClass && !isMisspeltGrid(scanner.label)) return { className: scanner.label, end: scanner.end };

  const lineEnd = lineEndOf(text);
  const loose = /^\s*(?:Object class *= *)?(\S*TextGrid\S*)/di.exec(
    text.slice(typeLineEnd, typeLineEnd + 200),
  );
  let problem = 'the line that names the class "TextGrid" is missing';
  let edit = insert(typeLineEnd, `${lineEnd}Object class = "TextGrid"`);
  let end = typeLineEnd;
  if (hasClass || loose) {
    const span = hasClass
      ? scanner.span
      : { start: typeLineEnd, end: typeLineEnd + (loose?.[0].length ?? 0) };
    problem = 'the class must be written exactly as "TextGrid"';
    edit = replace(span, hasClass ? '"TextGrid"' : `${lineEnd}Object class = "TextGrid"`);
    end = span.end;
  } else if (sharedLine) {
    problem = 'it skips the rest of the first line, so the class must stand on the second';
    edit = insert(typeEnd + sharedLine.index, lineEnd);
    end = typeEnd + sharedLine.index + sharedLine[0].length;
  }
  faults.push({
    kind: 'header',
    span: hasClass ? scanner.span : { start: 0, end },
    message: `Praat refuses the file: ${problem}`,
    repair: { title: 'Mend the header', isSafe: true, edits: [edit] },
  });
  return { className: 'TextGrid', end };
}

/** No other class of Praat's is within two letters of it. */
function isMisspeltGrid(className: string): boolean {
  return /^\s*text.?grid/i.test(className) || distance(className.slice(0, 20), 'TextGrid') <= 2;
}

function withoutKey(beforeType: string): string {
  return beforeType.replace(/(?:File type *= *)?"?$/, '');
}

/** Blank lines above the header go; any other text moves below it, as a comment. */
function lateHeader(text: string, before: string, typeLineEnd: number): SyntaxFault {
  const end = before.length;
  const remarks = before
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter(Boolean);
  const comments = remarks.map((line) => lineEndOf(text) + (line.startsWith('!') ? line : `! ${line}`));
  return {
    kind: 'header',
    span: { start: 0, end },
    message: 'Praat refuses the file: the file type must open the first line',
    repair: {
      title: 'Move the file type to the top',
      isSafe: true,
      edits: [replace({ start: 0, end }, ''), insert(typeLineEnd, comments.join(''))],
    },
  };
}

function missingHeader(text: string, opening: string): Header {
  const span = { start: 0, end: endOfLine(opening, 0) };
  if (!GRID_WORD.test(opening)) {
    const message = /\S/.test(opening)
      ? 'Praat refuses the file: it is no TextGrid, which would open with File type = "ooTextFile"'
      : 'Praat refuses the file: it is empty. New TextGrid, or "intona new", starts it from its recording';
    return {
      className: undefined,
      isChronological: false,
      end: 0,
      faults: [{ kind: 'header', span, message }],
    };
  }
  if (/^.*(?:chronolog|Praat.*text)/i.test(opening)) {
    const repair = { title: 'Mend the header', isSafe: true, edits: [replace(span, CHRONOLOGICAL_HEADER)] };
    const message = `Praat refuses the file: its first line must be exactly ${CHRONOLOGICAL_HEADER}`;
    return {
      className: 'TextGrid',
      isChronological: true,
      end: span.end,
      faults: [{ kind: 'header', span, message, repair }],
    };
  }
  // What is left of a header is replaced.
  const end = /^[^]*?"TextGrid"\s*|^\s*File type.*\s*/.exec(opening.slice(0, 200))?.[0].length ?? 0;
  const edits = [replace({ start: 0, end }, textHeader('TextGrid').replaceAll('\n', lineEndOf(text)))];
  const fault: SyntaxFault = {
    kind: 'header',
    span,
    message: 'Praat refuses the file: it does not open with File type = "ooTextFile"',
    repair: { title: 'Add the header', isSafe: true, edits },
  };
  return { className: 'TextGrid', isChronological: false, end, faults: [fault] };
}
