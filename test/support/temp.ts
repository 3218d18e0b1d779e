import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { encodeWav } from '../../server/src/signal/wav';
import type { SyntheticFile } from '../../server/src/synthesis/example';
import { writeGrid } from '../../server/src/textgrid/write';

let root: string;

/** A new folder with these files, by path. `removeTempFolders` removes it. */
export function tempFolder(files: Record<string, string | Uint8Array> = {}) {
  root ??= realpathSync(mkdtempSync(join(tmpdir(), 'intona-test-')));
  const folder = mkdtempSync(join(root, 'corpus-'));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

export function removeTempFolders() {
  if (root) rmSync(root, { recursive: true, force: true });
  root = undefined;
}

/** The grids and recordings of synthetic files, for `tempFolder`. */
export function filesOf(corpus: SyntheticFile[], { withAudio = true } = {}) {
  return Object.fromEntries(
    corpus.flatMap((file) => [
      [`${file.stem}.TextGrid`, writeGrid(file.grid(), 'long')],
      ...(withAudio ? [[`${file.stem}.wav`, encodeWav(file.samples(), file.sampleRate)]] : []),
    ]),
  );
}
