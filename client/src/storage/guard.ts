import { readFileSync, statSync, utimesSync } from 'node:fs';
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import { replaceFile } from '../../../server/src/host/replace-file';
import { inert } from '../../../server/src/base/notification';
import { isFragile, provenEncoding } from './fragile';
import { type Restored, restoreStorage } from './restore';

/** What Praat on Linux assumes; it also stands in until the server has answered, as it alters no byte. */
const FALLBACK_ENCODING = 'iso88591';
/** A document that no editor shows was probably opened for an edit, which a reopening would make fail. */
const HIDDEN_REOPEN_DELAY_MS = 2000;

/**
 * Keeps one open file's bytes safe from VS Code, which reads a legacy encoding as UTF-8, unifies line ends and
 * adds a byte order mark to UTF-16. The file is reopened in its true encoding. No extension can veto or filter
 * a save, so what a save altered unasked is put back as soon as it ends, without waiting for anything.
 */
export class StorageGuard {
  /** The file's true encoding, under VS Code's name. */
  private encoding = FALLBACK_ENCODING;
  private original: Buffer = Buffer.alloc(0);
  private readAs: string;
  private lineEnd: vscode.EndOfLine;
  /** What the editor held before the reopening, which an undo would bring back. */
  private garbledText?: string;

  constructor(
    private readonly document: vscode.TextDocument,
    private readonly askEncoding: (uri: vscode.Uri) => Promise<string | undefined>,
  ) {
    this.readAs = document.encoding;
    this.lineEnd = document.eol;
  }

  /** Whether Praat's reading of the file depends on the system that it runs on. */
  get isLegacy(): boolean {
    return !this.encoding.startsWith('utf') && !this.document.encoding.startsWith('utf');
  }

  /** Call whenever the document may have been read from disk. A person's own choice of encoding stays. */
  async onRead(): Promise<void> {
    const isNew = this.readOriginal();
    this.readAs = this.document.encoding;
    if (!isNew) return;
    this.lineEnd = this.document.eol;
    await this.reopenIfMisread();
  }

  async onChange({ reason, contentChanges }: vscode.TextDocumentChangeEvent): Promise<void> {
    if (contentChanges.length === 0) return;
    if (reason === vscode.TextDocumentChangeReason.Undo && this.garbledText !== undefined) {
      const isActive =
        vscode.window.activeTextEditor?.document === this.document ||
        showsAsTimeline(vscode.window.tabGroups.activeTabGroup, this.document);
      if (isActive && this.document.getText() === this.garbledText)
        await vscode.commands.executeCommand('redo');
    } else if (!this.document.isDirty) {
      await this.onRead();
    }
  }

  onWillSave(): void {
    this.readOriginal();
  }

  async onSaved(): Promise<void> {
    const { document, original } = this;
    if (isFragile(original) || !document.encoding.startsWith('utf')) this.repair();
    this.readOriginal();
    this.readAs = document.encoding;
    this.lineEnd = document.eol;
    // One legacy encoding in place of another was the person's choice.
    if (document.encoding.startsWith('utf') || this.encoding.startsWith('utf')) await this.reopenIfMisread();
  }

  async reopenIfMisread(): Promise<void> {
    const { document, original } = this;
    const encoding = provenEncoding(original) ?? (await this.askEncoding(document.uri)) ?? FALLBACK_ENCODING;
    if (original !== this.original) return;
    this.encoding = encoding;
    if (!this.isMisread()) return;
    const isShown =
      vscode.window.visibleTextEditors.some((editor) => editor.document === document) ||
      vscode.window.tabGroups.all.some((group) => showsAsTimeline(group, document));
    if (!isShown) {
      await sleep(HIDDEN_REOPEN_DELAY_MS);
    }
    if (document.isDirty || document.isClosed || original !== this.original || !this.isMisread()) return;
    const textBefore = document.getText();
    // This fails if the document has been edited meanwhile; the repair after its save then does the work.
    await vscode.workspace.openTextDocument(document.uri, { encoding }).then(undefined, () => undefined);
    this.readAs = document.encoding;
    this.garbledText = document.getText() === textBefore ? undefined : textBefore;
  }

  /** Rewrites a saved file as UTF-8, with its characters as the editor shows them and its own line ends. */
  async convertToUtf8(): Promise<void> {
    if (this.document.encoding === 'utf8' && this.encoding === 'utf8') return;
    replaceFile(this.document.fileName, this.restore('utf8').bytes);
    await this.onRead();
  }

  private isMisread(): boolean {
    if (this.encoding === 'binary' || this.document.encoding === this.encoding) return false;
    // ASCII reads the same in any 8-bit encoding, so the one in a person's settings can stay.
    const isPlain = this.encoding === 'utf8' && this.original.every((byte) => byte < 0x80);
    return !isPlain || this.document.encoding.startsWith('utf');
  }

  /** True if the file differs from when it was last read. */
  private readOriginal(): boolean {
    let bytes: Buffer;
    try {
      bytes = readFileSync(this.document.fileName);
    } catch {
      // The file was deleted or moved: a save brings it back in the way that it was last stored.
      return false;
    }
    if (bytes.equals(this.original)) return false;
    this.original = bytes;
    this.encoding =
      provenEncoding(bytes) ?? (this.encoding.startsWith('utf') ? FALLBACK_ENCODING : this.encoding);
    return true;
  }

  private restore(convertTo: string | undefined): Restored {
    return restoreStorage({
      original: this.original,
      encoding: this.encoding,
      readAs: this.readAs,
      convertTo,
      text: this.document.getText(),
      keepsLineEnds: this.document.eol === this.lineEnd,
    });
  }

  private repair(): void {
    const { document } = this;
    const path = document.fileName;
    const { bytes, lacking } = this.restore(
      document.encoding === this.readAs ? undefined : document.encoding,
    );
    if (bytes.equals(readFileSync(path))) return;
    const { atimeMs, mtimeMs } = statSync(path);
    replaceFile(path, bytes);
    // With a later time, VS Code would take the repair for someone else's change and refuse the next save.
    utimesSync(path, atimeMs / 1000, Math.floor(mtimeMs) / 1000);
    if (lacking) {
      void vscode.window.showInformationMessage(
        `${inert(basename(path))} was saved as UTF-8, which Praat reads, because its old encoding has no "${lacking}".`,
      );
    }
  }
}

function showsAsTimeline({ activeTab }: vscode.TabGroup, { uri }: vscode.TextDocument): boolean {
  return (
    activeTab?.input instanceof vscode.TabInputCustom && activeTab.input.uri.toString() === uri.toString()
  );
}
