import { insert, replace } from '../../base/span';
import { endOfLine, isLineBreak, skipBlanks, skipBlanksBack } from '../lines';
import { mention } from '../spelling';
import { isSpace, Scanner, type TokenKind } from './scanner';

const KEYS = 'xmin|xmax|number|time|text|mark|name|class|size';
const GLUED_KEY = new RegExp(`(?:${KEYS})?=(?=[-+.\\d"])`, 'y');
const KEY_BEFORE = new RegExp(`\\b(${KEYS})\\s*=\\s*$`);
const KEYED_LINE = `(?:intervals|points|item) *[[:]|(?:${KEYS}) *=`;
const NUMBER_LINE = '[-+]?\\d[-+.\\de]*(?:[ \\t]+[-+\\d"]|[ \\t]*[\\r\\n])';
/** A line that belongs to the grid, and so is no part of a label. */
const GRID_LINE = new RegExp(`[\\r\\n][ \\t]*(?:${KEYED_LINE}|${NUMBER_LINE})`);
const LABEL_STOP = new RegExp(`[\\r\\n][ \\t]*(?:${KEYED_LINE}|${NUMBER_LINE}|["!]|<{7}|={7}|>{7})`, 'g');
const SKIPPED_NUMBER = /^(?:[.−]\.?\d|(?:nan|inf|infinity|na|null|none)$)/i;
const UNQUOTED_AFTER_KEY = /\s*(?:text|mark|name|class)[ \t]*=[ \t]*(?=[^\s"])/y;
const UNQUOTED = /\s*(?=[^-+\s\d"!#<])/y;
/** What stands on a line after its key, if it has one. */
const SKIPPED_WORDS = new RegExp(`^(?:[^]*[\\r\\n])?(?:.*?\\b(?:${KEYS}) *=)?([^]*)`);
/** Bounds the look along a line, for files that are one long line. */
const REST_OF_LINE = /[^\r\n]{0,300}/y;

/** The scanner for a text that Praat refuses or misreads. It finds the tokens that were meant, and notes each fault. */
export class LenientScanner extends Scanner {
  protected override claimsWords = true;
  /** Whether values have keys, as in the long form. */
  hasKeys = false;

  /** The `xmin` of `xmin = 0`. */
  get key(): string | undefined {
    return this.hasKeys ? this.keyBefore(this.start) : undefined;
  }

  /** Scans again from the end of an earlier token, and forgets the faults that the scanner met since. */
  rewind(gapStart: number): void {
    this.forgetFaultsFrom(gapStart);
    this.end = gapStart;
    this.next();
  }

  /** Looks ahead, and comes back. */
  peek<T>(look: () => T): T {
    const { gapStart } = this;
    const seen = look();
    this.rewind(gapStart);
    return seen;
  }

  forgetFaultsFrom(offset: number): void {
    while (this.faults.length > 0 && this.faults[this.faults.length - 1].span.start >= offset)
      this.faults.pop();
  }

  /** Where a string is missing: takes the words that stand in its place as one, if there are any. */
  rescanAsString(): boolean {
    const pattern = this.hasKeys ? UNQUOTED_AFTER_KEY : UNQUOTED;
    pattern.lastIndex = this.gapStart;
    if (!pattern.test(this.text)) return false;
    REST_OF_LINE.lastIndex = pattern.lastIndex;
    // In `class = 6 "IntervalTier"` the string is there, after something else.
    if (/^[^"]*\s"[^"]*"\s*$/.test(REST_OF_LINE.exec(this.text)?.[0] ?? '')) return false;
    this.forgetFaultsFrom(this.gapStart);
    this.scanLooseString(pattern.lastIndex);
    return true;
  }

  protected override claimWord(start: number, end: number): boolean {
    const { text } = this;
    if (end - start < 2) return false;
    GLUED_KEY.lastIndex = start;
    if (hasInnerEquals(text, start, end) && GLUED_KEY.test(text)) {
      const valueStart = GLUED_KEY.lastIndex;
      const edits = [insert(valueStart, ' ')];
      if (text[start] !== '=') edits.push(insert(valueStart - 1, ' '));
      this.faults.push({
        kind: 'missing-space',
        span: { start, end },
        message: `Praat skips ${mention(text.slice(start, end))} as one word, and misses its value: a space must follow "="`,
        repair: { title: 'Add the space', isSafe: true, edits },
      });
      this.scanToken(valueStart);
      return true;
    }
    const mayBeNumber = '.−nN'.includes(text[start]) || (end - start === 3 && 'iI'.includes(text[start]));
    if (!mayBeNumber || !SKIPPED_NUMBER.test(text.slice(start, end))) return false;
    this.scanNumber(start);
    return true;
  }

  protected override scanToken(start: number): TokenKind {
    if (super.scanToken(start) !== 'broken') return this.kind;
    const flag = /^<[^>\r\n"]*>?/.exec(this.text.slice(start, start + 200));
    return this.emit('flag', start, start + (flag?.[0].length ?? 1));
  }

  protected override scanString(start: number): TokenKind {
    if (super.scanString(start) === 'string') {
      if (this.hasSwallowedItems()) return this.scanLooseString(start);
      return this.endsEarly() ? this.scanLooseString(start, this.label) : 'string';
    }
    const { text, end } = this;
    if (
      text[end] !== '!' ||
      GRID_LINE.test(this.word) ||
      text.slice(end, endOfLine(text, end)).includes('"')
    ) {
      return this.scanLooseString(start);
    }
    this.label = this.normalise(text.slice(start + 1, end - 1).replaceAll('""', '"'));
    this.faults.push({
      kind: 'missing-space',
      span: this.span,
      message: 'Praat refuses the file: a space must come between a closing quote and a comment',
      repair: { title: 'Add the space', isSafe: true, edits: [insert(end, ' ')] },
    });
    return this.emit('string', start, end);
  }

  /** The string ran on over other items, up to the opening quote of a later label. */
  private hasSwallowedItems(): boolean {
    return isSpace(this.text.charCodeAt(this.end - 2)) && GRID_LINE.test(this.word);
  }

  /** The line goes on to another closing quote, as in `"5" nails"`. */
  private endsEarly(): boolean {
    const after = skipBlanks(this.text, this.end);
    if (after === this.text.length || isLineBreak(this.text.charCodeAt(after))) return false;
    REST_OF_LINE.lastIndex = after;
    const line = REST_OF_LINE.exec(this.text)?.[0] ?? '';
    const rest = line.trimEnd();
    const isWholeLine = endOfLine(line, 0) < 300;
    if (!isWholeLine || !rest.endsWith('"') || rest.startsWith('!') || /=\s*"/.test(rest)) return false;
    const key = this.key;
    return (
      key === 'text' || key === 'mark' || rest.replace(/(?<=^|\s)"(?:[^"]|"")*"(?=\s|$)/g, '').includes('"')
    );
  }

  /** Takes all up to the next line of the grid as one string, so that a stray quote harms no other item. */
  private scanLooseString(quoteAt: number, praatLabel?: string): TokenKind {
    const { text } = this;
    // Praat skips words, so the label may have begun before the straight quote, as in `“he said "no"”`.
    const skipped =
      SKIPPED_WORDS.exec(text.slice(Math.max(this.gapStart, quoteAt - 300), quoteAt))?.[1].trimStart() ?? '';
    const start = /^[“”„«']/.test(skipped) ? quoteAt - skipped.length : quoteAt;
    LABEL_STOP.lastIndex = start;
    const written = text.slice(start, LABEL_STOP.exec(text)?.index ?? text.length).trimEnd();
    const isOpened = /^["“”„«]/.test(written) || /^'.*'$/s.test(written);
    const isClosed =
      written.length > Number(isOpened) && (/["“”»]$/.test(written) || /^'.*'$/s.test(written));
    const content = written.slice(Number(isOpened), written.length - Number(isClosed));
    const undoubled = content.replace(/"+/g, (run) =>
      run.length % 2 === 0 ? run.slice(run.length / 2) : run,
    );
    this.label = this.normalise(undoubled);
    this.emit('string', start, start + written.length);

    const isStraight = written.startsWith('"') && written.endsWith('"') && isClosed;
    let [problem, title] = ['a quote inside a label must be doubled', 'Double the inner quotes'];
    if (!isOpened) [problem, title] = ['this label has no opening quote', 'Put the label in quotes'];
    else if (!isClosed) [problem, title] = ['this label has no closing quote', 'Close the label'];
    else if (!isStraight) [problem, title] = ['a label needs straight double quotes', 'Use straight quotes'];
    const outcome =
      praatLabel === undefined ? 'refuses the file' : `cuts this label to ${mention(praatLabel)}`;
    const innerQuote = isStraight ? /(?<!")"(?:"")*(?!")/.exec(content)?.index : undefined;
    this.faults.push({
      kind: 'quote',
      span: { start: innerQuote === undefined ? start : start + 1 + innerQuote, end: this.end },
      message: `Praat ${outcome}: ${problem}`,
      repair: {
        title,
        isSafe:
          isOpened && isClosed && (start < quoteAt || skipped === '') && !/[\r\n]|\\"|"\s+"/.test(content),
        edits: [replace(this.span, `"${undoubled.replaceAll('"', '""')}"`)],
      },
    });
    return 'string';
  }

  private keyBefore(offset: number): string | undefined {
    const end = skipBlanksBack(this.text, offset);
    return KEY_BEFORE.exec(this.text.slice(Math.max(this.gapStart, end - 24), end))?.[1];
  }
}

function hasInnerEquals(text: string, start: number, end: number): boolean {
  for (let at = start; at < end - 1; at++) if (text.charCodeAt(at) === 0x3d) return true;
  return false;
}
