import { basename, dirname, join, resolve } from 'node:path';
import { getOrAdd, lazy } from '../base/collections';
import type { Config } from '../base/config';
import { NEAR_EDGE_SEC } from '../base/tolerances';
import { namesNoSpeaker } from '../prosody/speaker-names';
import type { Listing } from './discover';
import { kindOf, stemOf } from './file-kinds';
import { CHANNEL_SUFFIX, FolderIndex, forEachKind, indexNames, type MediaKind } from './folder-index';
import { saysMore, wordsBeyond } from './folder-words';
import { withoutCopyAffixes } from './name-variants';
import { Namesakes, NAMING_DEPTHS, pairingStem, stemAfterFolder } from './namesakes';
import type { Workspace } from './workspace';

const MOST_NAMESAKES = 20;
/** So many grids of two folders are compared, to tell whether one folder is a version of the other. */
const COMPARED_GRIDS = 3;

/** A grid's recording or F0 file, and how it was found. */
export interface Paired {
  readonly path: string;
  /** `nearest` lies in folders whose names leave a doubt. `shared` lies where other grids of this name find it too. `lent` is another version's. */
  readonly by:
    | 'stated'
    | 'linked'
    | 'beside'
    | 'parallel'
    | 'only'
    | 'nearest'
    | 'shared'
    | 'lent'
    | 'alone'
    | 'affix'
    | 'copy';
}

/** What a grid, or its settings, say of its files. */
interface PairingHints {
  config(path: string): Config;
  /** The media that a grid's own text names, as paths from its folder. */
  linked(path: string): readonly string[];
  /** Where a grid ends. NaN if it cannot be read. */
  endOf(path: string): number;
}

/**
 * Finds a grid's recording and F0 file: where `intona.json` or the grid says; else beside it; else in a parallel folder
 * with a name such as `wav`; else the file of its name whose folders are named most like its own; else that of another version of
 * the grid; else one whose name differs by an affix.
 * A file that has a grid of its own beside it serves only versions of that grid, which keeps two speakers' `001.wav` apart.
 */
export class Pairing {
  readonly folders: FolderIndex;
  private readonly fixedLengths = new Map<string, boolean>();
  private readonly versions = new Map<string, boolean>();
  private readonly byStem = forEachKind(() => new Map<string, Paired | undefined>());
  private readonly links = new Map<string, string[]>();
  private readonly unclaimed = forEachKind((kind) => {
    const paths = this.listing[kind].filter((path) => {
      const files = this.folders.at(dirname(path)).byStem.get(pairingStem(path));
      return files?.[kind] === path && !files.grid;
    });
    return [lazy(() => new Namesakes(paths)), lazy(() => new Namesakes(paths, stemAfterFolder))];
  });
  private readonly names = forEachKind((kind) => indexNames(this.listing[kind]));
  private readonly lenders = forEachKind(
    (kind) => new Namesakes(this.listing.grid.filter((path) => this.findByStem(path, kind))),
  );
  private readonly grids = lazy(() => new Namesakes(this.listing.grid));

  constructor(
    private readonly workspace: Workspace,
    private readonly listing: Listing,
    private readonly hints: PairingHints,
  ) {
    this.folders = new FolderIndex(workspace);
  }

  find(path: string, kind: MediaKind): Paired | undefined {
    const named = this.findNamed(path, kind);
    if (named) return named;
    const exact = this.findByStem(path, kind);
    if (exact?.by === 'parallel') {
      // With hundreds of speakers, a few of them tell as well as all.
      const others = this.grids()
        .all(pairingStem(path))
        .slice(0, MOST_NAMESAKES)
        .filter((other) => other !== path);
      if (others.some((other) => this.findByStem(other, kind)?.path === exact.path))
        return { ...exact, by: 'shared' };
    }
    if (exact) return exact;
    const lent = this.findLent(path, kind);
    if (lent) return { path: lent, by: 'lent' };
    const alike = this.findAlike(path, kind);
    // VCTK has each utterance from two microphones.
    const areCopies =
      new Set(alike.map((other) => join(dirname(other), withoutCopyAffixes(stemOf(other))))).size === 1;
    if (areCopies) return { path: alike.toSorted()[0], by: alike.length > 1 ? 'copy' : 'affix' };
    return alike.length === 0 && kind === 'audio' ? this.findAlone(path) : undefined;
  }

  /** The files whose names are a grid's but for an affix, in the nearest place that has any. */
  findAlike(path: string, kind: MediaKind): string[] {
    const home = dirname(path);
    const audio = kind === 'pitch' ? this.find(path, 'audio')?.path : undefined;
    const accepts = (other: string, isWholeName: boolean): boolean => {
      const [folder, stem] = [dirname(other), pairingStem(other)];
      const files = this.folders.at(folder).byStem.get(stem);
      if (files?.[kind] !== other || (kind === 'pitch' && CHANNEL_SUFFIX.test(stem))) return false;
      // `x-checked` is a version of `x`, and shares its files. But `x` does not take those of `x-2`.
      if (files.grid) return isWholeName && folder === home;
      return isWholeName || this.grids().all(stem).length === 0;
    };
    const indexes = [home, ...this.folders.parallelTo(home)].map(
      (folder) => this.folders.at(folder).names[kind],
    );
    for (const index of [...indexes, this.names[kind]]) {
      for (const named of audio ? [path, audio] : [path]) {
        const found = index().find(stemOf(named), accepts);
        // A file of the very same name was passed over for a reason: it is another's, or one of several.
        if (found.length > 0) return found.filter((other) => pairingStem(other) !== pairingStem(path));
      }
    }
    return [];
  }

  /** `x_ch2.PitchTier` and the like, by the channel's number from 0. */
  findChannelPitch(path: string): Record<number, string> | undefined {
    const home = dirname(path);
    return [home, ...this.folders.parallelTo(home)]
      .map((folder) => this.folders.at(folder).channelPitch.get(pairingStem(path)))
      .reduce((nearer, further) => (further ? { ...further, ...nearer } : nearer));
  }

  private findNamed(path: string, kind: MediaKind): Paired | undefined {
    const existing = (names: readonly string[]): string | undefined =>
      names
        // Someone else's corpus must not make Windows call another machine.
        .filter((name) => !/^[\\/]{2}/.test(name))
        .map((name) => resolve(dirname(path), name))
        .find((file) => this.workspace.stat(file)?.isFolder === false);
    const stated = existing(statedFiles(this.hints.config(path), path, kind));
    if (stated) return { path: stated, by: 'stated' };
    const linked =
      kind === 'audio'
        ? existing(
            getOrAdd(this.links, path, () =>
              this.hints.linked(path).filter((name) => kindOf(name) === 'audio'),
            ),
          )
        : undefined;
    return linked ? { path: linked, by: 'linked' } : undefined;
  }

  private findByStem(path: string, kind: MediaKind): Paired | undefined {
    return getOrAdd(this.byStem[kind](), path, () => this.searchByStem(path, kind));
  }

  private searchByStem(path: string, kind: MediaKind): Paired | undefined {
    const [home, stem] = [dirname(path), pairingStem(path)];
    const beside = this.folders.at(home).byStem.get(stem)?.[kind];
    if (beside) return { path: beside, by: 'beside' };
    const parallel = this.folders.parallelTo(home).flatMap((folder) => {
      const files = this.folders.at(folder).byStem.get(stem);
      return files?.[kind] && !files.grid ? files[kind] : [];
    });
    // `bob_grids` takes `bob_wav`, though `ann_wav` is as near.
    const fitting = parallel.find((file) => !saysMore(dirname(file), home));
    if (fitting) return { path: fitting, by: 'parallel' };
    const media = this.unclaimed[kind]().find((files) => files().all(stem).length > 0)?.();
    const far = parallel.length === 1 ? undefined : media && matchAmong(this.grids(), media, path);
    const found: Paired | undefined =
      far ??
      (parallel.length > 0
        ? { path: parallel[0], by: parallel.length > 1 ? 'nearest' : 'parallel' }
        : undefined);
    return found && this.unlessAnotherSessions(path, found);
  }

  /** `pre/1` and `post/1`, or `ann/1` and `bob/1`, may be two recordings, which only their lengths can tell. */
  private unlessAnotherSessions(path: string, found: Paired): Paired | undefined {
    const [home, other] = [dirname(path), dirname(found.path)];
    const own = saysMore(other, home) ? wordsBeyond(home, other) : [];
    const namesSession = own.some((word) => /\d/.test(word) || namesNoSpeaker(word));
    if (own.length === 0 || (!namesSession && basename(home) === basename(other))) return found;
    const isLikely = namesSession || this.grids().all(pairingStem(path)).length > 1;
    return isLikely && this.hasFixedLength(home) ? undefined : { path: found.path, by: 'nearest' };
  }

  /** A folder for each utterance may hold `labels.TextGrid` and `audio.wav`. */
  private findAlone(path: string): Paired | undefined {
    const { byStem } = this.folders.at(dirname(path));
    const files = byStem.size === 2 ? [...byStem] : [];
    if (!files.some(([stem]) => !/\d/.test(stem) && namesNoSpeaker(stem))) return undefined;
    const [, { audio, grid }] = files[files[0][0] === pairingStem(path) ? 1 : 0];
    return audio && !grid ? { path: audio, by: 'alone' } : undefined;
  }

  /** `corrected/x.TextGrid` takes the recording of `aligned/x.TextGrid`. */
  private findLent(path: string, kind: MediaKind): string | undefined {
    const stem = pairingStem(path);
    if (this.listing[kind].length === 0 || this.grids().all(stem).length < 2) return undefined;
    const lent = this.lenders[kind]()
      .nearest(stem, path)
      .slice(0, MOST_NAMESAKES)
      .flatMap((other) => {
        const file = this.findByStem(other, kind)?.path;
        return file && this.areVersions(dirname(path), dirname(other)) ? file : [];
      });
    return new Set(lent).size === 1 ? lent[0] : undefined;
  }

  /** Whether two folders' grids of one name end together. Recordings of a fixed length do, so the names must then agree. */
  private areVersions(home: string, other: string): boolean {
    return getOrAdd(this.versions, `${home}\0${other}`, () => {
      const pairs = [...this.folders.at(home).byStem].flatMap(([stem, { grid }]) => {
        const namesake = this.folders.at(other).byStem.get(stem)?.grid;
        return grid && namesake ? [[grid, namesake]] : [];
      });
      const compared = pairs.slice(0, COMPARED_GRIDS);
      const areNamedAlike = !saysMore(home, other) && !saysMore(other, home);
      return (
        compared.every((pair) => this.endTogether(pair)) &&
        (areNamedAlike || !this.endTogether(compared.flat()))
      );
    });
  }

  private hasFixedLength(folder: string): boolean {
    return getOrAdd(this.fixedLengths, folder, () => {
      const grids = this.folders.gridsIn(folder);
      return grids.length > 1 && this.endTogether(grids.slice(0, COMPARED_GRIDS));
    });
  }

  private endTogether(grids: readonly string[]): boolean {
    const ends = grids.map((path) => this.hints.endOf(path));
    return ends.every((end) => Math.abs(end - ends[0]) <= NEAR_EDGE_SEC);
  }
}

/** The file of a grid's name, wherever it lies. */
function matchAmong(grids: Namesakes, media: Namesakes, path: string): Paired | undefined {
  const stem = pairingStem(path);
  const unlessAnothers = (file: string, by: Paired['by']): Paired | undefined => {
    const doubts = [media.fitsOthersBetter(file, path), grids.fitsOthersBetter(path, file)].filter(Boolean);
    if (doubts.length === 2) return undefined;
    return { path: file, by: doubts.length > 0 && by === 'only' ? 'nearest' : by };
  };
  for (const depth of NAMING_DEPTHS) {
    const file = grids.sole(stem, path, depth) && media.sole(stem, path, depth);
    if (file) return unlessAnothers(file, 'only');
  }
  const files = media.nearest(stem, path);
  if (files.length > 1) return undefined;
  // The file may be nearer to another grid of this name, or as near to several.
  const rivals = grids.nearest(stem, files[0]);
  return rivals.includes(path)
    ? unlessAnothers(files[0], rivals.length > 1 ? 'shared' : 'nearest')
    : undefined;
}

/** Fills in `"pairing": { "grid": "{name}-checked", "audio": "../wav/{folder}/{name}.wav" }`. */
function statedFiles({ pairing }: Config, path: string, kind: MediaKind): string[] {
  const template = pairing?.[kind];
  if (template === undefined) return [];
  const [prefix, suffix = ''] = (pairing?.grid ?? '').replace(/\.textgrid$/i, '').split('{name}');
  const stem = stemOf(path);
  const name =
    stem.startsWith(prefix) && stem.endsWith(suffix)
      ? stem.slice(prefix.length, stem.length - suffix.length)
      : stem;
  return [
    template.replace(/\{name\}|\{folder\}/g, (field) =>
      field === '{name}' ? name : basename(dirname(path)),
    ),
  ];
}
