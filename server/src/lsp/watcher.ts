import { DidChangeWatchedFilesNotification, FileChangeType, WatchKind } from 'vscode-languageserver';
import { CONFIG_FILE } from '../corpus/config-file';
import { EXTENSIONS, kindOf } from '../corpus/file-kinds';
import { REVIEW_FILE } from '../corpus/review-file';
import { speltPathOf } from '../corpus/uris';
import type { Session } from './session';

/** Copying a folder in gives a stream of events, and one run should follow them all. */
const SETTLE_MS = { one: 50, many: 500 };

/** Asks the client for changes on disk, and passes them on when they have settled. */
export async function watchFiles({ connection, client, corpus, changes }: Session): Promise<void> {
  let [changed, fileCount] = [new Set<string>(), 0];
  let timer: NodeJS.Timeout | undefined;
  const passOn = (): void => {
    void changes.follow([...changed]);
    [changed, fileCount, timer] = [new Set(), 0, undefined];
  };
  connection.onDidChangeWatchedFiles(({ changes: events }) => {
    for (const { uri, type } of events) {
      const path = speltPathOf(uri);
      if (type === FileChangeType.Changed && !kindOf(path) && corpus.workspace.stat(path)?.isFolder) continue;
      if (kindOf(path) && !changed.has(path)) fileCount++;
      changed.add(path);
      // Other programs' files, such as logs, never put it off.
      if (timer && !kindOf(path)) continue;
      clearTimeout(timer);
      timer = setTimeout(passOn, fileCount > 1 ? SETTLE_MS.many : SETTLE_MS.one);
    }
  });

  if (!client.workspace?.didChangeWatchedFiles?.dynamicRegistration) return;
  const anyCase = (word: string): string =>
    word.replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);
  const watchers = [
    ...Object.values(EXTENSIONS).flatMap((extensions) =>
      extensions.map((name) => ({ globPattern: `**/*.${anyCase(name)}` })),
    ),
    { globPattern: `**/{${CONFIG_FILE},${REVIEW_FILE},*.txt}` },
    // A folder that is moved or deleted gives one event, under its own name.
    { globPattern: '**', kind: WatchKind.Create | WatchKind.Delete },
  ];
  await connection.client.register(DidChangeWatchedFilesNotification.type, { watchers });
}
