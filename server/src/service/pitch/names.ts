import { basename, dirname, extname, isAbsolute, join, relative, sep } from 'node:path';
import { groupBy } from '../../base/collections';
import { UserError } from '../../base/errors';
import { stemOf } from '../../corpus/file-kinds';

/** Two such names are one file on macOS and Windows. */
const fileIdentity = (name: string): string => name.normalize().toLowerCase();

/**
 * What each recording's output is called, without an ending: its stem. Recordings that share a stem also get the
 * folders that tell them apart and, within one folder, their extension.
 */
export function outputNames(paths: readonly string[]): Map<string, string> {
  const names = new Map<string, string>();
  const taken = new Set<string>();
  for (const twins of groupBy(paths, (path) => fileIdentity(stemOf(path))).values()) {
    const folders = twins.map((path) => dirname(path).split(sep));
    const sharedDepth = folders[0].findIndex((part, depth) => folders.some((other) => other[depth] !== part));
    const siblings = groupBy(twins, dirname);
    twins.forEach((path, index) => {
      const ownFolders = folders[index].slice(sharedDepth < 0 ? folders[0].length : sharedDepth);
      const hasSibling = siblings.get(dirname(path))?.length !== 1;
      // A Windows drive becomes a folder.
      let name = join(
        ...ownFolders.map((part) => part.replace(/:$/, '')),
        hasSibling ? basename(path) : stemOf(path),
      );
      while (taken.has(fileIdentity(name))) name += extname(path) || '_';
      taken.add(fileIdentity(name));
      names.set(path, name);
    });
  }
  return names;
}

/** The same names in the recordings' own folders below a root, which keeps separate runs over one corpus apart. */
export function mirroredNames(paths: readonly string[], root: string): Map<string, string> {
  const names = [...groupBy(paths, dirname)].flatMap(([folder, siblings]) => {
    const below = relative(root, folder);
    if (below.split(sep)[0] === '..' || isAbsolute(below))
      throw new UserError(`${siblings[0]} is not inside ${root}`);
    return [...outputNames(siblings)].map(([path, name]) => [path, join(below, name)] as const);
  });
  return new Map(names);
}
