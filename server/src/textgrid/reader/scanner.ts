import type { Span } from '../../base/span';
import type { SyntaxFault } from '../grid';
import { endOfLine } from '../lines';
import { MAX_NUMBER_LENGTH, readOddNumber } from './odd-number';

/** `broken` is anything that Praat would refuse or misread, whatever it expected there. */
export type TokenKind = 'number' | 'string' | 'flag' | 'broken' | 'end';

/** How a text was stored, which decides what Praat takes for a line end inside a label. */
export type Storage = '8-bit' | 'utf-16' | 'binary';

const [SPACE, BANG, QUOTE, PLUS, MINUS, POINT, ZERO, NINE, LESS] = [...' !"+-.09<'].map((c) =>
  c.charCodeAt(0),
);
const POWERS_OF_TEN = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
const WIDE_SPACE = /[\u0085\u00a0\u1680\u180e\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]/;
const FLAG = /<\w{1,40}>/y;

/** Praat's white space. NUL counts too, as Praat deletes it before it reads. */
export function isSpace(code: number): boolean {
  if (code <= SPACE) return code === SPACE || (code >= 0x09 && code <= 0x0d) || code === 0;
  return code >= 0x85 && code <= 0x3000 && WIDE_SPACE.test(String.fromCharCode(code));
}

/**
 * Praat's tokens, one at a time. A word's first character makes it a number, a string, a flag or a comment, and
 * any other word (`xmin`, `=`, `[3]:`) is skipped.
 */
export class Scanner {
  kind: TokenKind = 'end';
  start = 0;
  end: number;
  /** Where the token before this one ended. */
  gapStart = 0;
  /** Of a number. */
  value = NaN;
  /** Of a string. */
  label = '';
  readonly faults: SyntaxFault[] = [];
  /** Whether a skipped word that ends in a quote, and may be the lost tail of a label, is a `broken` token. */
  isWary = false;
  /** Whether `claimWord` is asked about every skipped word, and not only about those that end in a quote. */
  protected claimsWords = false;
  private lastLongNumber = '';
  private lastLongValue = NaN;

  constructor(
    readonly text: string,
    offset: number,
    private readonly storage: Storage = '8-bit',
  ) {
    this.end = offset;
  }

  get span(): Span {
    return { start: this.start, end: this.end };
  }

  get word(): string {
    return this.text.slice(this.start, this.end);
  }

  next(): TokenKind {
    const { text } = this;
    const { length } = text;
    let at = (this.gapStart = this.end);
    while (at < length) {
      const first = text.charCodeAt(at);
      if (first === SPACE || (first < SPACE || first > 0x7f ? isSpace(first) : false)) {
        at++;
      } else if (first > LESS || !startsToken(first) || (first === PLUS && this.isLoneSign(at))) {
        const wordStart = at;
        at = this.endOfWord(at + 1);
        const isSuspect = this.claimsWords || (text.charCodeAt(at - 1) === QUOTE && this.isWary);
        if (isSuspect && this.claimWord(wordStart, at)) return this.kind;
      } else if (first === BANG) {
        at = endOfLine(text, at);
      } else {
        return this.scanToken(at);
      }
    }
    return this.emit('end', length, length);
  }

  /** May make a token of a word that Praat skips. */
  protected claimWord(start: number, end: number): boolean {
    this.emit('broken', start, end);
    return true;
  }

  protected scanToken(start: number): TokenKind {
    const first = this.text.charCodeAt(start);
    if (first === QUOTE) return this.scanString(start);
    if (first === PLUS && this.isWordEnd(start + 1)) return this.emit('broken', start, start + 1);
    if (first !== LESS) return this.scanNumber(start);
    FLAG.lastIndex = start;
    return FLAG.test(this.text)
      ? this.emit('flag', start, FLAG.lastIndex)
      : this.emit('broken', start, start + 1);
  }

  protected scanString(start: number): TokenKind {
    const { text } = this;
    let isPlain = true;
    for (let at = start + 1; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code !== QUOTE) {
        if (code < SPACE || (code >= 0x85 && isSpecialInLabel(code))) isPlain = false;
      } else if (this.isWordEnd(at + 1)) {
        const content = text.slice(start + 1, at);
        this.label = isPlain ? content : this.normalise(content.replaceAll('""', '"'));
        return this.emit('string', start, at + 1);
      } else if (text.charCodeAt(++at) === QUOTE) {
        isPlain = false;
      } else {
        return this.emit('broken', start, at);
      }
    }
    return this.emit('broken', start, text.length);
  }

  protected scanNumber(start: number): TokenKind {
    const { text } = this;
    let figures = 0;
    let point = -1;
    let at = start;
    for (; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code >= ZERO && code <= NINE) figures = figures * 10 + (code - ZERO);
      else if (code === POINT && point < 0 && at > start) point = at;
      else break;
    }
    if (!this.isWordEnd(at) || at - start > MAX_NUMBER_LENGTH) {
      this.emit('number', start, this.endOfWord(at));
      const { value, fault } = readOddNumber(this.word, this.span);
      this.value = value;
      if (fault) this.faults.push(fault);
      return 'number';
    }
    const decimals = point < 0 ? 0 : at - point - 1;
    // The quotient of two exact doubles is correctly rounded (Clinger 1990).
    const isExact = figures <= Number.MAX_SAFE_INTEGER && decimals < POWERS_OF_TEN.length;
    this.value = isExact ? figures / POWERS_OF_TEN[decimals] : this.longNumber(text.slice(start, at));
    return this.emit('number', start, at);
  }

  /** An interval starts where the last one ended, so every other number is known already. */
  private longNumber(word: string): number {
    if (word !== this.lastLongNumber) {
      this.lastLongNumber = word;
      this.lastLongValue = Number(word);
    }
    return this.lastLongValue;
  }

  protected normalise(label: string): string {
    if (this.storage === 'binary') return label;
    const unified = label.replaceAll('\0', '').replace(/\r\n?/g, '\n');
    if (this.storage === '8-bit') return unified;
    return unified.replace(/[\f\u0085\u2028\u2029]/g, '\n').replace(/\p{Surrogate}/gu, '\ufffd');
  }

  protected emit(kind: TokenKind, start: number, end: number): TokenKind {
    this.start = start;
    this.end = end;
    return (this.kind = kind);
  }

  /** Praat skips a lone plus, but only where it looks for a time. */
  private isLoneSign(at: number): boolean {
    return /^\+\s+(?:[-+\d]|(?:xmin|xmax|number|time) )/.test(this.text.slice(at, at + 100));
  }

  private isWordEnd(at: number): boolean {
    return at >= this.text.length || isSpace(this.text.charCodeAt(at));
  }

  private endOfWord(at: number): number {
    const { text } = this;
    for (; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if ((code <= SPACE || code > 0x7f) && isSpace(code)) break;
    }
    return at;
  }
}

function startsToken(code: number): boolean {
  return (
    (code >= ZERO && code <= NINE) ||
    code === QUOTE ||
    code === BANG ||
    code === MINUS ||
    code === PLUS ||
    code === LESS
  );
}

function isSpecialInLabel(code: number): boolean {
  return code === 0x85 || code === 0x2028 || code === 0x2029 || (code >= 0xd800 && code <= 0xdfff);
}
