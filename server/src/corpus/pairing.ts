import { basename, dirname, join, relative } from 'node:path';
import { getOrAdd, groupBy, lazy } from '../base/collections';
import type { Listing } from './discover';
import { extensionOf, EXTENSIONS, type FileKind, kindOf, stemOf } from './file-kinds';
import { itemsOrNone, type Workspace } from './workspace';

type MediaKind = 'audio' | 'pitch';

const MEDIA_FOLDER =
  /(^|[^a-z])(wav|wave|audio|sound|flac|mp3|recording|media|pitch|pitchtier|f0)s?($|[^a-z])/i;
/** How many folders above a grid's own are searched for a parallel one. */
const PARALLEL_DEPTH = 3;

interface Folder {
  readonly mediaFolders: readonly string[];
  readonly byStem: ReadonlyMap<string, Partial<Record<FileKind, string>>>;
  readonly channelPitch: ReadonlyMap<string, Record<number, string>>;
}

/** macOS stores accented names decomposed, so two spellings of one name must pair. */
const pairingStem = (path: string): string => stemOf(path).normalize();
const stemWithFolder = (path: string): string => `${basename(dirname(path))}/${pairingStem(path)}`;

/**
 * Finds a grid's recording and F0 file: beside it; else in a parallel folder with a name such as `wav`; else the
 * only file in the corpus with its name. A file that has a grid of its own beside it belongs to that grid alone,
 * which keeps two speakers' `001.wav` apart.
 */
export class Pairing {
  private readonly folders = new Map<string, Folder>();
  private readonly parallelFolders = new Map<string, string[]>();
  private readonly uniqueMatches: Record<MediaKind, () => Map<string, string>>;

  constructor(
    private readonly workspace: Workspace,
    private readonly listing: Listing,
  ) {
    this.uniqueMatches = {
      audio: lazy(() => this.matchUniqueNames('audio')),
      pitch: lazy(() => this.matchUniqueNames('pitch')),
    };
  }

  find(path: string, kind: MediaKind): string | undefined {
    const [home, stem] = [dirname(path), pairingStem(path)];
    const beside = this.folder(home).byStem.get(stem)?.[kind];
    if (beside) return beside;
    for (const folder of getOrAdd(this.parallelFolders, home, () => this.foldersParallelTo(home))) {
      const files = this.folder(folder).byStem.get(stem);
      if (files?.[kind] && !files.grid) return files[kind];
    }
    return this.uniqueMatches[kind]().get(path);
  }

  /** `x_ch2.PitchTier` and the like, by the channel's number from 0. */
  findChannelPitch(path: string): Record<number, string> | undefined {
    const home = dirname(path);
    return [home, ...getOrAdd(this.parallelFolders, home, () => this.foldersParallelTo(home))]
      .map((folder) => this.folder(folder).channelPitch.get(pairingStem(path)))
      .reduce((nearer, further) => (further ? { ...further, ...nearer } : nearer));
  }

  /** For `a/grids/ann`: `a/grids/ann/wav`, `a/grids/wav`, `a/wav/ann` and so on, nearest first. */
  private foldersParallelTo(home: string): string[] {
    const candidates = [...this.folder(home).mediaFolders];
    for (
      let [branch, depth] = [home, 0];
      depth < PARALLEL_DEPTH;
      [branch, depth] = [dirname(branch), depth + 1]
    ) {
      const below = relative(branch, home);
      candidates.push(...this.folder(dirname(branch)).mediaFolders.map((sibling) => join(sibling, below)));
    }
    return candidates.filter((folder) => folder !== home && this.folder(folder).byStem.size > 0);
  }

  private matchUniqueNames(kind: MediaKind): Map<string, string> {
    const unclaimed = this.listing[kind].filter((path) => {
      const files = this.folder(dirname(path)).byStem.get(pairingStem(path));
      return files?.[kind] === path && !files.grid;
    });
    const matches = new Map<string, string>();
    if (unclaimed.length === 0) return matches;
    for (const keyOf of [pairingStem, stemWithFolder]) {
      const media = groupBy(unclaimed, keyOf);
      for (const [key, grids] of groupBy(this.listing.grid, keyOf)) {
        const candidates = media.get(key);
        if (grids.length === 1 && candidates?.length === 1) matches.set(grids[0], candidates[0]);
      }
    }
    return matches;
  }

  private folder(path: string): Folder {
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
        const named = pitch && !grid && !audio && /^(.+)_ch([1-9]\d?)$/.exec(stem);
        if (named)
          getOrAdd(channelPitch, named[1], () => ({}) as Record<number, string>)[Number(named[2]) - 1] =
            pitch;
      }
      return { mediaFolders, byStem, channelPitch };
    });
  }
}
