import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';

export const ROOT = resolve(import.meta.dirname, '../../..');
export const OUT = join(ROOT, 'out/editor');

const scratchRoot = realpathSync(mkdtempSync(join(tmpdir(), 'intona-')));
process.on('exit', () => rmSync(scratchRoot, { recursive: true, force: true, maxRetries: 3 }));

/** A new folder that holds the given files, and is removed when the run ends. */
export function folderWith(files: Record<string, string | Uint8Array> = {}, name = 'corpus') {
  const folder = join(mkdtempSync(join(scratchRoot, 't')), name);
  mkdirSync(folder);
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** A new copy of the example corpus. */
export function exampleFolder() {
  const folder = folderWith({}, 'example');
  execFileSync(process.execPath, [join(ROOT, 'dist/cli.js'), 'example', folder], { stdio: 'pipe' });
  return folder;
}
