import { basename, dirname, join, relative } from 'node:path';
import { getOrAdd, lazy } from '../base/collections';
import { namesNoSpeaker } from '../prosody/speaker-names';
import { extensionOf, EXTENSIONS, type FileKind, kindOf, stemOf } from './file-kinds';
import { MEDIA_FOLDER } from './folder-words';
import { NameIndex } from './name-variants';
import { pairingStem } from './namesakes';
import { itemsOrNone, type Workspace } from './workspace';

export type MediaKind = 'audio' | 'pitch';

/** How many folders above a grid's own are searched for a parallel one. */
const PARALLEL_DEPTH = 3;
export const CHANNEL_SUFFIX = /^(.+)_ch([1-9]\d?)$/;

interface Folder {
  readonly names: Record<MediaKind, () => NameIndex>;
  readonly mediaFolders: readonly string[];
  readonly byStem: ReadonlyMap<string, Partial<Record<FileKind, string>>>;
  readonly channelPitch: ReadonlyMap<string, Record<number, string>>;
}

/** The grids and media in each folder, by name, and the folders that are parallel to it. Each is read when first asked for. */
export class FolderIndex {
  private readonly folders = new Map<string, Folder>();
  private readonly parallelFolders = new Map<string, string[]>();

  constructor(private readonly workspace: Workspace) {}

  at(path: string): Folder {
    return getOrAdd(this.folders, path, () => {
      const mediaFolders: string[] = [];
      const byStem = new Map<string, Partial<Record<FileKind, string>>>();
      for (const { name, isFolder } of itemsOrNone(this.workspace, path)) {
        const kind = kindOf(name);
        if (isFolder) {
          if (MEDIA_FOLDER.test(name)) mediaFolders.push(join(path, name));
        } else if (kind) {
          const files = getOrAdd(byStem, pairingStem(name), () => ({}) as Partial<Record<FileKind, string>>);
          const rank = (file: string): number => EXTENSIONS[kind].indexOf(extensionOf(file));
          if (files[kind] === undefined || rank(name) < rank(files[kind])) files[kind] = join(path, name);
        }
      }
      const channelPitch = new Map<string, Record<number, string>>();
      for (const [stem, { pitch, grid, audio }] of byStem) {
        const named = pitch && !grid && !audio && CHANNEL_SUFFIX.exec(stem);
        if (named)
          getOrAdd(channelPitch, named[1], () => ({}) as Record<number, string>)[Number(named[2]) - 1] =
            pitch;
      }
      const names = forEachKind((kind) =>
        indexNames([...byStem.values()].flatMap((files) => files[kind] ?? [])),
      );
      return { mediaFolders, byStem, channelPitch, names };
    });
  }

  gridsIn(folder: string): string[] {
    return [...this.at(folder).byStem.values()].flatMap(({ grid }) => grid ?? []);
  }

  /** The grids in a folder of recordings and in those that it may be parallel to, whether or not they were listed. */
  gridsAround(folder: string): string[] {
    const inner = itemsOrNone(this.workspace, folder).filter(
      ({ name, isFolder }) => isFolder && namesNoSpeaker(name),
    );
    const homes = [folder, ...inner.map(({ name }) => join(folder, name))];
    for (
      let [branch, depth] = [folder, 0];
      depth < PARALLEL_DEPTH;
      [branch, depth] = [dirname(branch), depth + 1]
    ) {
      if (!MEDIA_FOLDER.test(basename(branch))) continue;
      const siblings = itemsOrNone(this.workspace, dirname(branch)).filter(({ isFolder }) => isFolder);
      for (const { name } of [{ name: '.' }, ...siblings])
        homes.push(join(branch, '..', name, relative(branch, folder)));
    }
    return [...new Set(homes)].flatMap((home) => this.gridsIn(home));
  }

  parallelTo(home: string): string[] {
    return getOrAdd(this.parallelFolders, home, () => this.foldersParallelTo(home));
  }

  /** For `a/grids/ann`: `a/grids/ann/wav`, `a/grids/wav`, `a/wav/ann` and so on, nearest first. For `a/TextGrid`, also `a`. */
  private foldersParallelTo(home: string): string[] {
    const candidates = [...this.at(home).mediaFolders];
    for (
      let [branch, depth] = [home, 0];
      depth < PARALLEL_DEPTH;
      [branch, depth] = [dirname(branch), depth + 1]
    ) {
      const below = relative(branch, home);
      candidates.push(...this.at(dirname(branch)).mediaFolders.map((sibling) => join(sibling, below)));
    }
    if (namesNoSpeaker(basename(home))) candidates.push(dirname(home));
    return candidates.filter((folder) => folder !== home && this.at(folder).byStem.size > 0);
  }
}

export function forEachKind<T>(make: (kind: MediaKind) => T): Record<MediaKind, () => T> {
  return { audio: lazy(() => make('audio')), pitch: lazy(() => make('pitch')) };
}

export function indexNames(paths: readonly string[]): NameIndex {
  const index = new NameIndex();
  for (const path of paths) index.add(stemOf(path), path);
  return index;
}
