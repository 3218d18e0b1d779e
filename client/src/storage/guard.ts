import { isAscii, isUtf8 } from 'node:buffer';
import { readFileSync, statSync, utimesSync } from 'node:fs';
import { basename } from 'node:path';
import * as vscode from 'vscode';
import { inert } from '../../../server/src/base/notification';
import { replaceFile } from '../../../server/src/host/replace-file';
import { decodeText, isUnicode, type Storing, UTF8 } from '../../../server/src/textgrid/encoding';
import { describeConversion, isFragile, resave, type Resaved } from '../../../server/src/textgrid/resave';
import { uriOf } from '../conversion/tabs';
import { editorName, namedEncoding, storingOf } from './encodings';

/**
 * Keeps one open file's bytes safe from VS Code, which reads a legacy encoding as UTF-8, unifies line ends and
 * adds a byte order mark to UTF-16. The file is reopened in its true encoding. No extension can veto or filter
 * a save, so what a save altered unasked is put back as soon as it ends, without waiting for anything.
 */
export class StorageGuard {
  private original: Buffer = Buffer.alloc(0);
  /** VS Code's name for the encoding in which the text was last read. */
  private readAs: string;
  /** The encoding of the person's settings, until the file has been reopened. It says nothing about this file. */
  private openedAs?: string;
  /** The version that is being saved. */
  private savedVersion?: number;
  private lineEnd: vscode.EndOfLine;
  /** What the editor held before the reopening, which an undo would bring back. */
  private garbledText?: string;
  /** A document that no editor shows was probably opened for an edit, which a reopening would make fail. */
  private isInView = false;

  constructor(private readonly document: vscode.TextDocument) {
    this.readAs = this.openedAs = document.encoding;
    this.lineEnd = document.eol;
    this.readOriginal();
  }

  /** Whether Praat's reading of the file depends on the system that it runs on. */
  get isLegacy(): boolean {
    return !isUnicode(this.document.encoding) && !isUtf8(this.original);
  }

  async onShown(): Promise<void> {
    if (this.isInView) return;
    this.isInView = true;
    await this.reopenIfMisread();
  }

  async onChange({ reason, contentChanges }: vscode.TextDocumentChangeEvent): Promise<void> {
    const { document } = this;
    if (contentChanges.length === 0) return;
    if (reason === vscode.TextDocumentChangeReason.Undo && document.getText() === this.garbledText) {
      const shown = uriOf(vscode.window.tabGroups.activeTabGroup.activeTab);
      if (shown?.toString() === document.uri.toString()) await vscode.commands.executeCommand('redo');
    } else if (!document.isDirty) {
      await this.onRead();
    }
  }

  onWillSave(): void {
    this.savedVersion = this.document.version;
    this.readOriginal();
  }

  async onSaved(): Promise<void> {
    const { stored, document } = this;
    // After an undo during the save, VS Code takes the older text for saved, though it wrote the newer.
    const isOutdated = document.version !== (this.savedVersion ?? document.version) && !document.isDirty;
    if (isOutdated || isFragile(stored.text, stored) || document.encoding !== editorName(stored))
      this.repair();
    this.savedVersion = undefined;
    this.lineEnd = this.document.eol;
    await this.onRead();
  }

  async reopenIfMisread(): Promise<void> {
    const { document } = this;
    if (!this.isInView || document.isDirty || document.isClosed) return;
    const encoding = editorName(this.stored);
    // ASCII reads the same in any 8-bit encoding, so the one in a person's settings can stay.
    const isSameReading = encoding === 'utf8' && isAscii(this.original) && !isUnicode(document.encoding);
    if (document.encoding === encoding || isSameReading) return;
    this.garbledText = document.getText();
    const { version } = document;
    // This fails if the document has been edited meanwhile. Its save is then repaired, and this runs again.
    await vscode.workspace.openTextDocument(document.uri, { encoding }).then(undefined, () => undefined);
    this.readAs = document.encoding;
    if (document.encoding === encoding) this.openedAs = undefined;
    if (document.isDirty || document.version === version) this.garbledText = undefined;
  }

  /** Rewrites a saved file as UTF-8, with its characters as the editor shows them and its own line ends. */
  async convertToUtf8(): Promise<void> {
    const { bytes } = this.resaved(UTF8);
    if (!bytes.equals(this.original)) replaceFile(this.document.fileName, bytes);
    await this.onRead();
  }

  /** Call whenever the document may have been read from disk. */
  private async onRead(): Promise<void> {
    if (this.readOriginal()) this.lineEnd = this.document.eol;
    this.readAs = this.document.encoding;
    await this.reopenIfMisread();
  }

  /** Where intona.json names none, the one that the person chose with "Reopen with Encoding". */
  private get legacyEncoding(): string | undefined {
    const isChosen = !isUnicode(this.readAs) && this.readAs !== this.openedAs;
    return namedEncoding(this.document.fileName) ?? (isChosen ? this.readAs : undefined);
  }

  private get stored(): Storing & { readonly text: string } {
    return decodeText(this.original, this.legacyEncoding);
  }

  /** True if the file differs from when it was last read. */
  private readOriginal(): boolean {
    const before = this.original;
    try {
      this.original = readFileSync(this.document.fileName);
    } catch {
      // The file was deleted or moved: a save brings it back in the way that it was last stored.
    }
    return !this.original.equals(before);
  }

  private resaved(convertTo: Storing | undefined): Resaved {
    return resave({
      original: this.original,
      legacyEncoding: this.legacyEncoding,
      text: this.document.getText(),
      readAs: storingOf(this.readAs).encoding,
      keepsLineEnds: this.document.eol === this.lineEnd,
      convertTo,
    });
  }

  private repair(): void {
    const { encoding, fileName: path } = this.document;
    const { bytes, lacking } = this.resaved(encoding === this.readAs ? undefined : storingOf(encoding));
    if (bytes.equals(readFileSync(path))) return;
    const { atimeMs, mtimeMs } = statSync(path);
    replaceFile(path, bytes);
    // With a later time, VS Code would take the repair for someone else's change and refuse the next save.
    utimesSync(path, atimeMs / 1000, Math.floor(mtimeMs) / 1000);
    if (lacking)
      void vscode.window.showInformationMessage(inert(describeConversion(basename(path), lacking)));
  }
}
