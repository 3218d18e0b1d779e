import { basename, dirname, isAbsolute } from 'node:path';
import { getOrAdd } from '../base/collections';
import type { Workspace } from './workspace';

/**
 * Gives each file one path. A disk may take several spellings for the same file: accents composed or not (macOS),
 * another letter case, a drive letter in either case, a link to its folder. The first spelling that is met stands
 * for all. The disk decides what is the same, so `a` and `A` stay two files where it tells them apart.
 */
export class PathKeys {
  private readonly byLikeness = new Map<string, string[]>();
  private readonly realFolders = new Map<string, string>();
  private readonly known: Set<string>;
  private unsorted: readonly string[];

  /** @param paths Keys from the start, each of another file. */
  constructor(
    private readonly workspace: Workspace,
    paths: readonly string[] = [],
  ) {
    this.known = new Set(paths);
    this.unsorted = paths;
  }

  keyOf(path: string): string {
    if (this.known.has(path) || !isAbsolute(path)) return path;
    for (const listed of this.unsorted) this.alike(listed).push(listed);
    this.unsorted = [];
    const alike = this.alike(path);
    const stampOf = (file: string): string | undefined => this.workspace.stat(file)?.stamp;
    const key = alike.find((other) => stampOf(other) === stampOf(path));
    if (key !== undefined) return key;
    alike.push(path);
    this.known.add(path);
    return path;
  }

  /** The keys that some disk would take for this path. */
  private alike(path: string): string[] {
    const folder = getOrAdd(this.realFolders, dirname(path), () => {
      try {
        return this.workspace.realPath(dirname(path));
      } catch {
        return dirname(path);
      }
    });
    return getOrAdd(this.byLikeness, `${folder}/${basename(path)}`.normalize().toUpperCase(), () => []);
  }
}
