import { sep } from 'node:path';
import { derived } from '../base/collections';

/** A shell's `*` may name thousands of folders, so each list is indexed once. */
const indexOf = derived(
  (roots: readonly string[]) => new Map(roots.map((root, at) => [root, at] as const).reverse()),
);

export function isRoot(roots: readonly string[], path: string): boolean {
  return indexOf(roots).has(path);
}

/** The first of the roots that is a folder above a path. */
export function rootAbove(roots: readonly string[], path: string): string | undefined {
  const index = indexOf(roots);
  let first = roots.length;
  for (let end = path.indexOf(sep); end >= 0; end = path.indexOf(sep, end + 1)) {
    for (const folder of [path.slice(0, end), path.slice(0, end + 1)])
      first = Math.min(first, index.get(folder) ?? first);
  }
  return roots.at(first);
}
