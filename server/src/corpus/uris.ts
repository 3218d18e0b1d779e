import { isAbsolute } from 'node:path';
import { URI } from 'vscode-uri';
import { BINARY_SCHEME } from '../protocol/conversion';

/** A file's path as the URI spells it; `Corpus.keyOf` gives its key. Any other document (untitled, from git) goes by its URI. */
export function speltPathOf(uri: string): string {
  const parsed = URI.parse(uri);
  return parsed.scheme === 'file' || parsed.scheme === BINARY_SCHEME ? parsed.fsPath : uri;
}

export function uriOf(path: string): string {
  return isAbsolute(path) ? URI.file(path).toString() : path;
}
