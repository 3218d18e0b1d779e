import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { type Position, type Range, TextDocument } from 'vscode-languageserver-textdocument';
import type { Span } from '../base/span';

/** A file's text at one moment, with conversions between offsets and LSP's lines and columns. */
export class SourceText {
  private document?: TextDocument;

  constructor(
    readonly path: string,
    readonly text: string,
  ) {}

  positionAt(offset: number): Position {
    return this.lines.positionAt(offset);
  }

  offsetAt(position: Position): number {
    return this.lines.offsetAt(position);
  }

  rangeOf(span: Span): Range {
    return { start: this.positionAt(span.start), end: this.positionAt(span.end) };
  }

  spanOf(range: Range): Span {
    return { start: this.offsetAt(range.start), end: this.offsetAt(range.end) };
  }

  private get lines(): TextDocument {
    return (this.document ??= TextDocument.create(this.path, '', 0, this.text));
  }
}

/** For Intona's own text files and lists: UTF-8, or the UTF-16 with a byte order mark that PowerShell writes. */
export function decodeUtf8(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, 'utf-8');
}
