import { basename, dirname } from 'node:path';
import { UserError } from '../base/errors';
import type { Corpus } from './corpus';

/**
 * The one way to change a closed file of the corpus. Of two programs that start from the same file, the later is refused.
 * @param isUnchanged Whether the file on disk is still the one that `bytes` were made from.
 * @param beforeWriting Runs once the file is sure to be written. It may still refuse.
 */
export function rewriteFile(
  corpus: Corpus,
  path: string,
  bytes: Uint8Array,
  isUnchanged: () => boolean,
  beforeWriting?: () => void,
): void {
  corpus.refuseFaultyConfig(path);
  corpus.workspace.exclusively(path, () => {
    if (!isUnchanged()) throw new UserError('it was changed by another program meanwhile');
    beforeWriting?.();
    corpus.workspace.write(path, bytes);
  });
}

/** Makes a new file among a corpus's own. It replaces none, and follows no linked folder out of the corpus. */
export function createFile({ workspace }: Corpus, path: string, text: string): void {
  workspace.requireWritable(dirname(path));
  workspace.exclusively(path, () => {
    if (workspace.stat(path)) throw new UserError(`${basename(path)} exists already, and is left as it is`);
    workspace.write(path, text);
  });
}
