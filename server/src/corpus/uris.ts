import { isAbsolute } from 'node:path';
import { URI } from 'vscode-uri';

/** The corpus knows a file by its path, and any other document (untitled, from git) by its URI. */
export function pathOf(uri: string): string {
  const parsed = URI.parse(uri);
  return parsed.scheme === 'file' ? parsed.fsPath : uri;
}

export function uriOf(path: string): string {
  return isAbsolute(path) ? URI.file(path).toString() : path;
}
