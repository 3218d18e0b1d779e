import { spawnSync } from 'node:child_process';
import { basename, dirname } from 'node:path';
import { UserError } from '../base/errors';
import type { Version } from '../service/versions';
import { MAX_FILE_BYTES } from '../textgrid/file';

/** Runs git in a folder, and gives its output. Throws UserError with git's own words. */
export function git(folder: string, ...args: string[]): Buffer {
  const { error, status, stdout, stderr } = spawnSync('git', ['-C', folder, ...args], {
    maxBuffer: MAX_FILE_BYTES + 1,
  });
  if (error) {
    const isMissing = (error as NodeJS.ErrnoException).code === 'ENOENT';
    throw new UserError(
      isMissing ? 'git is not installed, or is not on the PATH' : `git failed: ${error.message}`,
    );
  }
  if (status !== 0)
    throw new UserError(
      `git says: ${stderr
        .toString()
        .trim()
        .replace(/^fatal: /, '')}`,
    );
  return stdout;
}

/** A file as the last commit has it. `cat-file` runs none of the repository's filters or drivers. */
export function committedVersion(path: string, name: string): Version {
  const read = (): Buffer => git(dirname(path), 'cat-file', 'blob', `HEAD:./${basename(path)}`);
  return { name: `${name} in the last commit`, read };
}
