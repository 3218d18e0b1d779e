import { insert, replace, type Span, type SpanEdit } from '../../base/span';
import type { SyntaxFault } from '../grid';
import { lineEndOf, skipBlanks, skipBlanksBack } from '../lines';
import { formatNumber, mention, quote } from '../spelling';
import type { LenientScanner } from './lenient-scanner';
import { kindOfClass, type Field } from './text-tier';

export const CONFLICT_MARKER = '<<<<<<<';

/** One value that the grammar needs next. */
export interface Wanted {
  /** Its keys in the long form, the usual one first. */
  readonly keys: readonly string[];
  /** For messages: "start time". */
  readonly name: string;
}

export interface Found<T> {
  readonly value: T;
  readonly span: Field;
  readonly isMissing: boolean;
}

/** Takes values one by one from a faulty text, stepping over what is surplus and supplying what is missing. */
export class FieldReader {
  /** Apart from the scanner's, which it forgets when it goes back. */
  readonly faults: SyntaxFault[] = [];
  private readonly lineEnd: string;
  /** Where the last missing value was due. */
  private lastMissingAt = -1;

  constructor(readonly scanner: LenientScanner) {
    this.lineEnd = lineEndOf(scanner.text);
  }

  get followsMissingValue(): boolean {
    return this.lastMissingAt === this.scanner.gapStart && this.faults.at(-1)?.kind === 'missing-value';
  }

  /** `supply` gives the likeliest value of a missing number. */
  number(wanted: Wanted, supply: () => number): Found<number> {
    if (this.seek('number', wanted)) return this.take(this.scanner.value);
    return this.missingNumber(wanted, supply());
  }

  missingNumber(wanted: Wanted, value: number): Found<number> {
    return this.missing(wanted, value, formatNumber(value));
  }

  string(wanted: Wanted, isLabel = false): Found<string> {
    const { scanner } = this;
    const isThere = scanner.kind === 'string' && !this.hasOtherKey(wanted) && !(isLabel && this.isAtTier());
    if (isThere || scanner.rescanAsString()) return this.take(scanner.label);
    if (scanner.kind !== 'string' && this.seek('string', wanted)) return this.take(scanner.label);
    return this.missing(wanted, '', quote(''));
  }

  take<T>(value: T): Found<T> {
    const { start, end, gapStart } = this.scanner;
    this.scanner.next();
    return { value, span: { start, end, gapStart }, isMissing: false };
  }

  /** Whether the current token opens a tier: a class, and after it a name. */
  isAtTier(): boolean {
    const { scanner } = this;
    if (scanner.kind !== 'string') return false;
    if (scanner.key) return scanner.key === 'class' || scanner.key === 'name';
    const isClass = kindOfClass(scanner.label) !== undefined;
    return scanner.peek(() => {
      if (scanner.next() !== 'string') return false;
      // A label may read like a class, and so may a name.
      if (isClass) return !kindOfClass(scanner.label) || scanner.next() !== 'string';
      return !kindOfClass(scanner.label) && scanner.next() === 'number' && scanner.next() === 'number';
    });
  }

  /** Reports the current token as surplus, and moves on. */
  skip(expected: string): void {
    const { scanner } = this;
    const { span, word, text } = scanner;
    scanner.forgetFaultsFrom(span.start);
    const isConflict = word.startsWith(CONFLICT_MARKER);
    this.faults.push({
      kind: 'unexpected-value',
      span,
      message: isConflict
        ? 'Praat refuses the file: git left a merge conflict here ("intona git-setup" makes git merge grids by time)'
        : `Praat takes ${scanner.kind === 'string' ? mention(scanner.label) : mention(word)} for data where ${expected} should be, and refuses or misreads the file`,
      repair: isConflict ? undefined : this.silence(span, text),
    });
    scanner.next();
  }

  /** Takes back the reports of values that were missing after the token that ends at `gapStart`. */
  forgetMissingAt(gapStart: number): void {
    const isThere = (fault?: SyntaxFault): boolean =>
      fault?.kind === 'missing-value' && fault.span.start >= gapStart;
    while (isThere(this.faults.at(-1))) this.faults.pop();
  }

  private silence(span: Span, text: string): SyntaxFault['repair'] {
    const [before, after] = [skipBlanksBack(text, span.start), skipBlanks(text, span.end)];
    const word = text.slice(span.start, span.end);
    if (text[before - 1] === '[' && (text[after] === ']' || /^\d+\]/.test(word))) {
      const end = text[after] === ']' ? after : span.end;
      return {
        title: 'Remove the spaces in the brackets',
        isSafe: true,
        edits: [replace({ start: before, end }, word)],
      };
    }
    const lineHead = /[\r\n][ \t]*(?:#|\/\/|;|%)[^\r\n]*$/.exec(
      text.slice(Math.max(0, span.start - 200), span.start),
    );
    if (lineHead) {
      const at = skipBlanks(text, span.start - lineHead[0].length + 1);
      return { title: 'Make the line a comment', isSafe: true, edits: [insert(at, '! ')] };
    }
    const comment = `! ${word.replace(/[\r\n]+/g, ' ')}${/[\r\n]/.test(text[after] ?? '\n') ? '' : this.lineEnd}`;
    return { title: 'Make it a comment', isSafe: false, edits: [replace(span, comment)] };
  }

  /** Steps over surplus tokens, and tells whether the wanted value is then the current one. */
  private seek(kind: 'number' | 'string', wanted: Wanted): boolean {
    const { scanner } = this;
    while (scanner.kind !== 'end' && !this.hasOtherKey(wanted)) {
      const { hasKeys, key } = scanner;
      const [nextKind, nextKey] = scanner.peek(() => [scanner.next(), scanner.key] as const);
      const isNextWanted = nextKind === kind && (hasKeys ? !nextKey || wanted.keys.includes(nextKey) : false);
      if (scanner.kind === kind && (key || !nextKey || !isNextWanted)) return true;
      if (scanner.kind !== 'flag' && !isNextWanted && (key || !hasKeys || this.isAtTier())) return false;
      this.skip(`the ${wanted.name}`);
    }
    return false;
  }

  private hasOtherKey(wanted: Wanted): boolean {
    const { key } = this.scanner;
    return key !== undefined && !wanted.keys.includes(key);
  }

  private missing<T>(wanted: Wanted, value: T, spelling: string): Found<T> {
    const { gapStart, kind } = this.scanner;
    const edit = this.insertion(wanted.keys[0], spelling);
    const isCutShort = kind === 'end';
    // One message is enough for values that are missing in a row, and one repair keeps them in order.
    const earlier = this.followsMissingValue ? this.faults.pop() : undefined;
    const earlierEdits = earlier?.repair?.edits ?? [];
    const at = Math.max(edit.start, earlierEdits.at(-1)?.start ?? 0);
    const edits = [...earlierEdits, insert(at, edit.text)];
    this.faults.push({
      kind: 'missing-value',
      span: earlier?.span ?? { start: edit.start, end: edit.start },
      message:
        earlier?.message ??
        `Praat refuses the file: ${isCutShort ? `it ends before the ${wanted.name}` : `the ${wanted.name} is missing`}`,
      repair: {
        title: earlier ? 'Add the missing values' : `Add the ${wanted.name} ${spelling}`,
        isSafe: false,
        edits,
      },
    });
    this.lastMissingAt = gapStart;
    return { value, span: { start: gapStart, end: gapStart, gapStart }, isMissing: true };
  }

  /** After the key, if that is still there; or else on a line of its own, after the last token or heading. */
  private insertion(key: string, spelling: string): SpanEdit {
    const { text, gapStart, start, hasKeys, kind } = this.scanner;
    // A key inside a comment is none.
    const gap = text
      .slice(gapStart, Math.min(start, gapStart + 500))
      .replace(/(?<!\S)![^\r\n]*/g, (comment) => '!'.repeat(comment.length));
    if (kind === 'end') {
      const hasKey = new RegExp(`\\b${key} *=\\s*$`).test(gap) && !this.followsMissingValue;
      const line = hasKeys && !hasKey ? `${key} = ${spelling}` : spelling;
      return insert(gapStart + gap.trimEnd().length, (hasKey ? ' ' : this.lineEnd) + line);
    }
    if (!hasKeys) return insert(gapStart, this.lineEnd + spelling);
    const bareKey = new RegExp(`\\b${key} *=(?=[ \\t]*[\\r\\n])`).exec(gap);
    if (bareKey) return insert(gapStart + bareKey.index + bareKey[0].length, ` ${spelling}`);
    const isFirstOfItem = key === 'xmin' || key === 'number' || key === 'class';
    const heading = isFirstOfItem ? /^[^]*\]:/.exec(gap) : null;
    const indent = /[\r\n]([ \t]*)[^\r\n]*$/.exec(
      heading ? gap : text.slice(Math.max(0, gapStart - 200), gapStart),
    )?.[1];
    const at = heading ? gapStart + heading[0].length : gapStart;
    return insert(at, `${this.lineEnd}${indent ?? ''}${key} = ${spelling}`);
  }
}
