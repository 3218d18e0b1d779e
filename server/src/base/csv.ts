/** Undefined, null and numbers that are not finite are missing values. */
export type Cell = string | number | boolean | null | undefined;

/** Without it at the start of a file, spreadsheets misread Chinese and IPA. */
export const BYTE_ORDER_MARK = '\ufeff';

const GUARD = "'";
const MONTH =
  '(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?';
/** What a spreadsheet, R or pandas would run, or read as something other than this text. */
const NOT_PLAIN_TEXT = new RegExp(
  [
    // A formula, such as the melody code "=C", and the guard itself.
    String.raw`^(?:\s*[=+\-@＝＋－＠]|['\t\r])`,
    // A number that would lose its spelling, a date, a time or a share: "007", "1e5", "1-2", "3:4", "5%".
    String.raw`^(?!(?:0|[1-9]\d{0,10})$)[\s$€£¥(.,]*\d[\d\s.,:/%$€£¥)+-]*(?:(?:e[+-]?\d+|[ap]m)\s*)?$`,
    // The pinyin "jun1" would become the first of June.
    String.raw`^\s*(?:${MONTH}[\s./-]*\d[\d\s,]*|\d+[\s./-]*${MONTH}[\d\s./-]*)$`,
    String.raw`^\s*(?:true|false|#[a-z/0]+[!?]|#N/A.*)\s*$`,
  ].join('|'),
  'i',
);
/** R or pandas take these for missing values. */
const MISSING_WORDS = new Set(['NA', 'N/A', 'n/a', '<NA>', '#NA', 'NaN', 'nan', 'NULL', 'null', 'None']);
/** Spreadsheets in many countries split at semicolons. */
const NEEDS_QUOTES = /[",;\t\r\n]|^\s|\s$/;

/** One field (RFC 4180). A text that would not stay text gets an apostrophe before it: dropping that gives it back. */
export function csvField(cell: Cell): string {
  if (typeof cell === 'number') return Number.isFinite(cell) ? String(cell) : '';
  if (typeof cell !== 'string') return String(cell ?? '');
  const text = NOT_PLAIN_TEXT.test(cell) || MISSING_WORDS.has(cell) ? GUARD + cell : cell;
  return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export function csvLine(cells: readonly Cell[]): string {
  return `${cells.map(csvField).join(',')}\n`;
}

/** The whole text of a CSV file. */
export function csvFile(columns: readonly string[], rows: readonly (readonly Cell[])[]): string {
  return BYTE_ORDER_MARK + csvLine(columns) + rows.map(csvLine).join('');
}

export async function* withByteOrderMark(
  chunks: AsyncIterable<Uint8Array>,
): AsyncGenerator<Uint8Array | string> {
  yield BYTE_ORDER_MARK;
  yield* chunks;
}
