import { sep } from 'node:path';
import { messageOf, UserError } from '../base/errors';
import { countOf } from '../base/units';
import { companionFormatOf } from '../formats';
import { type FileKind, kindOf } from './file-kinds';
import { PathKeys } from './path-keys';
import type { Workspace } from './workspace';

const MAX_FILES = 2_000_000;
/** Tools' own folders, and the `._name` companions that macOS leaves on other file systems. */
const NOT_CORPUS = /^(\.git|\.hg|\.svn|node_modules|__MACOSX|\._.*)$/;

/** Each list is sorted. */
export type Listing = Record<FileKind, string[]> & {
  /** The files that may be companions: those named outright, or lying where one is expected. */
  readonly text: string[];
  readonly unreadableFolders: { path: string; cause: string }[];
};

/** Finds the corpus's files. A file that is named outright and is of no known kind is taken for a grid. */
export function discover(
  workspace: Workspace,
  roots: readonly string[],
  isCompanion: (path: string) => boolean = () => false,
  kindInFolder = kindOf,
): Listing {
  const found = {
    grid: new Set<string>(),
    audio: new Set<string>(),
    pitch: new Set<string>(),
    melody: new Set<string>(),
    text: new Set<string>(),
  };
  const unreadableFolders: Listing['unreadableFolders'] = [];
  const visited = new Set<string>();
  let fileCount = 0;

  // Breadth first, so that a folder that a link also leads to goes by its shortest path.
  const folders: string[] = [];
  for (const root of roots) {
    if (workspace.stat(root)?.isFolder) folders.push(root);
    else found[kindOf(root) ?? (isCompanion(root) ? 'text' : 'grid')].add(root);
  }
  for (const folder of folders) {
    try {
      const realPath = workspace.realPath(folder);
      if (visited.has(realPath)) continue;
      visited.add(realPath);
      const prefix = folder.endsWith(sep) ? folder : folder + sep;
      for (const { name, isFolder } of workspace.list(folder)) {
        if (NOT_CORPUS.test(name)) continue;
        const kind = kindInFolder(name);
        if (isFolder) folders.push(prefix + name);
        else if (kind) found[kind].add(prefix + name);
        else if (companionFormatOf(name)?.isExpected(prefix + name)) found.text.add(prefix + name);
        fileCount++;
      }
    } catch (error) {
      unreadableFolders.push({ path: folder, cause: messageOf(error) });
    }
    if (fileCount > MAX_FILES) {
      throw new UserError(
        `There are more than ${countOf(MAX_FILES, 'file')} here. Take one subfolder at a time.`,
      );
    }
  }
  // Among several roots, a file may be named in two spellings, or named and found.
  const keys = roots.length > 1 ? new PathKeys(workspace) : undefined;
  const sorted = (kind: keyof typeof found): string[] =>
    [...found[kind]].sort().filter((path) => !keys || keys.keyOf(path) === path);
  return {
    grid: sorted('grid'),
    audio: sorted('audio'),
    pitch: sorted('pitch'),
    melody: sorted('melody'),
    text: sorted('text'),
    unreadableFolders,
  };
}
