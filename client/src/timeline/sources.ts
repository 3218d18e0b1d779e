import { posix } from 'node:path';
import * as vscode from 'vscode';

/** The server hears of changed files from another watcher, and should hear first. */
const FILE_DELAY_MS = 500;

const written = new vscode.EventEmitter<string>();

/** We have written a grid's F0 file, and the server knows. A watcher would say so later, and only inside the workspace. */
export function announceSources(gridUri: string): void {
  written.fire(gridUri);
}

/** Calls back when the recording, the F0 file or the settings of the grid at hand may have changed. */
export function onDidChangeSources(
  gridUri: () => string | undefined,
  listener: () => void,
): vscode.Disposable {
  let timer: NodeJS.Timeout | undefined;
  const onFile = ({ path }: vscode.Uri): void => {
    const uri = gridUri();
    if (uri === undefined) return;
    const [file, grid] = [path, vscode.Uri.parse(uri).path].map((each) =>
      posix.parse(each.normalize().toLowerCase()),
    );
    // Any folder may hold those files, but their names hold the grid's.
    const isSource = file.ext !== grid.ext && file.ext !== '.tmp' && file.name.includes(grid.name);
    if (!isSource && file.base !== 'intona.json') return;
    clearTimeout(timer);
    timer = setTimeout(listener, FILE_DELAY_MS);
  };
  const watcher = vscode.workspace.createFileSystemWatcher('**/*');
  return vscode.Disposable.from(
    watcher,
    ...[watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete].map((event) => event(onFile)),
    written.event((uri) => uri === gridUri() && listener()),
    { dispose: () => clearTimeout(timer) },
  );
}
