import { dirname, isAbsolute, join } from 'node:path';
import { getOrAdd } from '../base/collections';
import type { Workspace } from './workspace';

/** Finds and remembers the files of one name, such as intona.json, in the folders above a path. */
export class FilesAbove<T> {
  private readonly byFolder = new Map<string, readonly T[]>();
  /** All that have been met so far, by path. */
  readonly loaded = new Map<string, T>();

  constructor(
    private readonly workspace: Workspace,
    private readonly name: string,
    private readonly load: (path: string) => T,
  ) {}

  /** Nearest first. A document that is not on disk has none. */
  of(path: string): readonly T[] {
    return isAbsolute(path) ? this.from(dirname(path)) : [];
  }

  forget(): void {
    this.byFolder.clear();
    this.loaded.clear();
  }

  private from(folder: string): readonly T[] {
    return getOrAdd(this.byFolder, folder, () => {
      const above = dirname(folder) === folder ? [] : this.from(dirname(folder));
      const path = join(folder, this.name);
      return this.workspace.stat(path)
        ? [getOrAdd(this.loaded, path, () => this.load(path)), ...above]
        : above;
    });
  }
}
