import { matchItems } from './match';

interface Edit {
  /** The file as it is stored. */
  readonly stored: string;
  /** The same file as the editor decoded it, which may have garbled whatever is not ASCII. */
  readonly shown: string;
  /** The editor's text now, with one kind of line end. */
  readonly edited: string;
  /** Spells typed text in the way of `stored`. */
  readonly spell?: (typed: string) => string;
  /** False where the user chose another kind of line end. */
  readonly keepsLineEnds?: boolean;
}

const LINE_END = /\r\n|\r|\n/g;
const NOT_ASCII_RUN = /([^\0-\x7f]+)/;

/** Makes to `stored` the changes that turned `shown` into `edited`, and no others. */
export function carryOver({ stored, shown, edited, spell = String, keepsLineEnds = true }: Edit): string {
  const [storedLines, shownLines, editedLines] = [stored, shown, edited].map((text) => text.split(LINE_END));
  const storedEnds = keepsLineEnds ? (stored.match(LINE_END) ?? []) : [];
  const sources = matchItems(shownLines.map(withoutNumbering), editedLines.map(withoutNumbering));
  let lineEnd = storedEnds[0] ?? edited.match(/\r\n|\n/)?.[0];
  let previous = '';
  return editedLines
    .map((line, index) => {
      const source = sources[index];
      const content =
        source < 0 ? spell(line) : carryLine(storedLines[source], shownLines[source], line, spell);
      if (index === editedLines.length - 1) return content;
      lineEnd = storedEnds[source] ?? lineEnd;
      // CR, then an empty line that ends in LF, would read back as one line end.
      if (previous.endsWith('\r') && content === '' && lineEnd === '\n') lineEnd = '\r';
      return (previous = content + lineEnd);
    })
    .join('');
}

/** One new interval renumbers all that follow; these lines are still the same lines. */
function withoutNumbering(line: string): string {
  return line.replace(/\[\d+\]:/, '');
}

function carryLine(stored: string, shown: string, edited: string, spell: (typed: string) => string): string {
  if (edited === shown) return stored;
  const storedPieces = spell(shown) === stored ? undefined : piecesOf(stored, shown);
  if (!storedPieces) return spell(edited);
  const [shownCharacters, editedCharacters] = [[...shown], [...edited]];
  return matchItems(shownCharacters, editedCharacters)
    .map((source, i) =>
      shownCharacters[source] === editedCharacters[i] ? storedPieces[source] : spell(editedCharacters[i]),
    )
    .join('');
}

/** What is stored for each character of a garbled line; undefined unless the two agree in their ASCII. */
function piecesOf(stored: string, shown: string): string[] | undefined {
  const [storedRuns, shownRuns] = [stored.split(NOT_ASCII_RUN), shown.split(NOT_ASCII_RUN)];
  if (storedRuns.length !== shownRuns.length) return undefined;
  return shownRuns.flatMap((run, index) => {
    const [storedCharacters, characters] = [[...storedRuns[index]], [...run]];
    if (storedCharacters.length === characters.length) return storedCharacters;
    return characters.map((_, i) => (i === 0 ? storedRuns[index] : ''));
  });
}
