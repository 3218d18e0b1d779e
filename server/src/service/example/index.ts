import { join } from 'node:path';
import { UserError } from '../../base/errors';
import type { Work } from '../../base/work';
import { decodeUnicode } from '../../corpus/source-text';
import type { Workspace } from '../../corpus/workspace';
import { encodeWav } from '../../signal/wav';
import { EXAMPLE_MELODIES, exampleReadme, README_TITLE } from '../../synthesis/companions';
import { exampleCorpus } from '../../synthesis/example';
import { writeGrid } from '../../textgrid/write';

const README = 'README.md';

interface ExampleWritten {
  readonly written: number;
  /** Files of an earlier example in the same folder, which were left as they are. */
  readonly kept: number;
}

/** Writes the example corpus, or what is missing of it. No existing file is ever replaced. */
export function writeExample(workspace: Workspace, folder: string, work: Work): ExampleWritten {
  if (workspace.stat(folder)?.isFolder === false) throw new UserError(`${folder} is a file, not a folder.`);
  const files = exampleFiles();
  const present = new Set([...files.keys()].filter((name) => workspace.stat(join(folder, name))));
  const isEarlierExample =
    present.has(README) && decodeUnicode(workspace.read(join(folder, README))).startsWith(README_TITLE);
  if (present.size > 0 && !isEarlierExample) {
    const [clash] = present;
    throw new UserError(
      `${join(folder, clash)} exists already, so nothing was written. Choose a new folder.`,
    );
  }
  const missing = [...files].filter(([name]) => !present.has(name));
  missing.forEach(([name, content], done) => {
    work.cancellation.check();
    work.progress('Writing the example corpus', done, missing.length);
    workspace.write(join(folder, name), content());
  });
  return { written: missing.length, kept: present.size };
}

/** The README comes first, so that a folder that was left half written is known for an example. */
function exampleFiles(): Map<string, () => string | Uint8Array> {
  const recordings = exampleCorpus();
  const files = new Map<string, () => string | Uint8Array>([
    [README, () => exampleReadme(recordings)],
    ['tunes.melody', () => EXAMPLE_MELODIES],
  ]);
  for (const recording of recordings) {
    files.set(`${recording.stem}.wav`, () => encodeWav(recording.samples(), recording.sampleRate));
    files.set(`${recording.stem}.TextGrid`, () => writeGrid(recording.grid(), 'long'));
  }
  return files;
}
