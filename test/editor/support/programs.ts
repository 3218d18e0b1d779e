import { existsSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';

function onPath(...names: string[]) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

export const CODE_SERVER = process.env.CODE_SERVER ?? onPath('code-server');
export const CHROMIUM = process.env.CHROMIUM ?? onPath('chromium', 'chromium-browser', 'google-chrome');

/** code-server's launcher runs the first `node` on PATH, which must be the one beside it. */
export function codeServerEnvironment() {
  if (!CODE_SERVER) throw new Error('code-server is not on PATH, and CODE_SERVER does not name it.');
  return {
    ...process.env,
    PATH: dirname(CODE_SERVER) + delimiter + process.env.PATH,
    EXTENSIONS_GALLERY: '{}',
  };
}
