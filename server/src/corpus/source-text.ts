import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import type { Position, Range } from 'vscode-languageserver-textdocument';
import { clamp, firstWhere } from '../base/numbers';
import type { Span } from '../base/span';
import { lineStartsOf, skipLineBreakBack } from '../textgrid/lines';

/** A file's text at one moment, with conversions between offsets and LSP's lines and columns. */
export class SourceText {
  private foundLineStarts?: Int32Array;

  constructor(
    readonly path: string,
    readonly text: string,
  ) {}

  positionAt(offset: number): Position {
    const { lineStarts } = this;
    const line = Math.max(0, firstWhere(lineStarts.length, (index) => lineStarts[index] > offset) - 1);
    return { line, character: clamp(offset, 0, this.endOf(line)) - lineStarts[line] };
  }

  /** A position past the end of its line means that end. */
  offsetAt({ line, character }: Position): number {
    const { lineStarts, text } = this;
    if (line < 0 || line >= lineStarts.length) return line < 0 ? 0 : text.length;
    return Math.min(lineStarts[line] + Math.max(0, character), this.endOf(line));
  }

  rangeOf(span: Span): Range {
    return { start: this.positionAt(span.start), end: this.positionAt(span.end) };
  }

  spanOf(range: Range): Span {
    return { start: this.offsetAt(range.start), end: this.offsetAt(range.end) };
  }

  private get lineStarts(): Int32Array {
    return (this.foundLineStarts ??= lineStartsOf(this.text));
  }

  private endOf(line: number): number {
    const { lineStarts, text } = this;
    if (line + 1 === lineStarts.length) return text.length;
    return Math.max(lineStarts[line], skipLineBreakBack(text, lineStarts[line + 1]));
  }
}

/** For Intona's own text files and lists: UTF-8, or the UTF-16 with a byte order mark that PowerShell writes. */
export function decodeUnicode(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, 'utf-8');
}
