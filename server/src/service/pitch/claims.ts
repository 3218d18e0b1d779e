import { basename, dirname, extname, join, sep } from 'node:path';
import type { Store } from '../../corpus/jobs';

/**
 * Writes a recording's output to `wanted`, unless that holds another recording's, from another run. It then goes below
 * as many of the recording's own folders as tell the two apart. Runs know of each other through the cache.
 * @returns Where it was written.
 */
export function writeUnclaimed(
  { workspace, cache }: Store,
  recording: string,
  wanted: string,
  write: (out: string) => void,
): string {
  const source = workspace.realPath(recording);
  const folders = dirname(source)
    .split(sep)
    .map((part) => part.replace(/:$/, ''));
  for (let depth = 0; ; depth++) {
    const below =
      depth <= folders.length ? folders.slice(folders.length - depth) : [...folders, extname(source) + depth];
    const out = join(dirname(wanted), ...below, basename(wanted));
    const key = cache.key('pitch-output', out.normalize().toLowerCase());
    let isWritten = false;
    workspace.exclusively(out, () => {
      const holder = cache.get(key) as string | undefined;
      if (holder && holder !== source && workspace.stat(out) && workspace.stat(holder)) return;
      write(out);
      if (holder !== source) cache.set(key, source);
      isWritten = true;
    });
    if (isWritten) return out;
  }
}
