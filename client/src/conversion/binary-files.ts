import { closeSync, openSync, readFileSync, readSync } from 'node:fs';
import { basename } from 'node:path';
import * as vscode from 'vscode';
import { messageOf } from '../../../server/src/base/errors';
import { replaceFile } from '../../../server/src/host/replace-file';
import { BINARY_SCHEME, BINARY_SIGNATURE } from '../../../server/src/protocol/conversion';
import { decodeText } from '../../../server/src/textgrid/encoding';
import { encodeText, readGridFile } from '../../../server/src/textgrid/file';
import { carryOver } from '../../../server/src/textgrid/resave/carry-over';
import { showError } from '../commands';
import { namedEncoding } from '../storage/encodings';
import { fileOf } from './tabs';

/** A file system in which a binary grid reads as its long form, and is written as binary again. */
export class BinaryFiles implements vscode.FileSystemProvider {
  private readonly changed = new vscode.EventEmitter<vscode.FileChangeEvent[]>();
  readonly onDidChangeFile = this.changed.event;

  readFile(uri: vscode.Uri): Uint8Array {
    const { grid, whyUnwritable } = read(uri);
    const fault = grid.faults.find(({ kind }) => kind === 'unreadable')?.message ?? whyUnwritable;
    if (fault) showError(`${basename(uri.path)} cannot be saved here. ${fault}.`);
    // With the mark, VS Code reads UTF-8 whatever its settings say.
    return Buffer.from(`\ufeff${grid.text}`);
  }

  /** Unlike a save of a text file, this one can be refused: a text that is no grid has no binary form. */
  writeFile(uri: vscode.Uri, content: Uint8Array): void {
    const { grid, ...storing } = read(uri);
    // The editor unifies the line ends inside labels too.
    const text = carryOver({ stored: grid.text, shown: grid.text, edited: decodeText(content).text });
    try {
      replaceFile(fileOf(uri).fsPath, encodeText(text, storing));
    } catch (error) {
      throw new vscode.FileSystemError(messageOf(error));
    }
  }

  watch(uri: vscode.Uri): vscode.Disposable {
    const pattern = new vscode.RelativePattern(vscode.Uri.joinPath(fileOf(uri), '..'), '*');
    const watcher = vscode.workspace.createFileSystemWatcher(pattern);
    const tell = (type: vscode.FileChangeType) => (file: vscode.Uri) =>
      this.changed.fire([{ type, uri: file.with({ scheme: BINARY_SCHEME }) }]);
    watcher.onDidChange(tell(vscode.FileChangeType.Changed));
    watcher.onDidCreate(tell(vscode.FileChangeType.Changed));
    watcher.onDidDelete(tell(vscode.FileChangeType.Deleted));
    return watcher;
  }

  stat = (uri: vscode.Uri): Thenable<vscode.FileStat> => vscode.workspace.fs.stat(fileOf(uri));
  readDirectory = (): [] => [];
  createDirectory = refuse;
  delete = refuse;
  rename = refuse;
}

function refuse(uri: vscode.Uri): never {
  throw vscode.FileSystemError.NoPermissions(uri);
}

function read(uri: vscode.Uri): ReturnType<typeof readGridFile> {
  const path = fileOf(uri).fsPath;
  return readGridFile(readFileSync(path), namedEncoding(path));
}

/** False for a file that cannot be read, which VS Code itself reports. */
export function isBinaryGrid({ scheme, path, fsPath }: vscode.Uri): boolean {
  if (scheme !== 'file' || !/\.(textgrid|interval)$/i.test(path)) return false;
  const start = Buffer.alloc(BINARY_SIGNATURE.length);
  let file: number | undefined;
  try {
    readSync((file = openSync(fsPath, 'r')), start);
    return start.toString('latin1') === BINARY_SIGNATURE;
  } catch {
    return false;
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

/** The document in which a file is shown and edited. */
export function documentFor(file: vscode.Uri): vscode.Uri {
  return isBinaryGrid(file) ? file.with({ scheme: BINARY_SCHEME }) : file;
}
