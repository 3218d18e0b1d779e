import { basename, dirname } from 'node:path';
import { getOrAdd, groupBy, lazy } from '../base/collections';
import { stemOf } from './file-kinds';

/** macOS stores accented names decomposed, so two spellings of one name must pair. */
export const pairingStem = (path: string): string => stemOf(path).normalize();

/** How many of a file's own folders may be part of its name, as in `ann/read/001`. */
export const NAMING_DEPTHS = [0, 1, 2];

/** Files by their names. Those of one name are told apart by the words in their folders' names. */
export class Namesakes {
  private readonly byStem: ReadonlyMap<string, string[]>;
  private readonly byWord = new Map<string, Map<string, string[]>>();
  private readonly byFullName: readonly (() => ReadonlyMap<string, string[]>)[];
  /** Thousands of folders may have only the same few words in common with these. */
  private readonly nearestByWords = new Map<string, readonly string[]>();
  private readonly wordsByFolder = new Map<string, ReadonlySet<string>>();
  private readonly words: () => ReadonlySet<string>;

  constructor(paths: readonly string[], keyOf = pairingStem) {
    this.byStem = groupBy(paths, keyOf);
    this.byFullName = NAMING_DEPTHS.map((depth) =>
      lazy(() => groupBy(paths, (path) => fullName(keyOf(path), path, depth))),
    );
    this.words = lazy(
      () =>
        new Set(
          [...new Set(paths.map((path) => dirname(path)))].flatMap((folder) => [...this.wordsIn(folder)]),
        ),
    );
  }

  all(stem: string): readonly string[] {
    return this.byStem.get(stem) ?? [];
  }

  /** The only one with a stem whose last `depth` folders are named as another file's are. */
  sole(stem: string, other: string, depth: number): string | undefined {
    const found = this.byFullName[depth]().get(fullName(stem, other, depth));
    return found?.length === 1 ? found[0] : undefined;
  }

  /** Whether another file's folders have a word, such as a speaker's name, that others of these have and `own` lacks. */
  fitsOthersBetter(own: string, other: string): boolean {
    return [...this.wordsIn(dirname(other))].some(
      (word) => this.words().has(word) && !this.wordsIn(dirname(own)).has(word),
    );
  }

  /** Those with a stem whose folders are most like another file's. The rarest word counts first. */
  nearest(stem: string, other: string): readonly string[] {
    const all = this.all(stem);
    if (all.length < 2) return all;
    const index = getOrAdd(this.byWord, stem, () => {
      const paths = new Map<string, string[]>();
      for (const path of all)
        for (const word of this.wordsIn(dirname(path))) getOrAdd(paths, word, () => []).push(path);
      return paths;
    });
    const countOf = (word: string): number => index.get(word)?.length ?? 0;
    const words = [...this.wordsIn(dirname(other))].filter(countOf).sort((a, b) => countOf(a) - countOf(b));
    const narrowed = (nearest: readonly string[], word: string): readonly string[] => {
      const nearer = nearest.filter((path) => this.wordsIn(dirname(path)).has(word));
      return nearer.length > 0 ? nearer : nearest;
    };
    return getOrAdd(this.nearestByWords, [stem, ...words].join('/'), () =>
      words.reduce(narrowed, index.get(words[0]) ?? all),
    );
  }

  /** `ann_ses/take_1` has `ann`, `ses`, `take` and `1`, and each folder's whole name. */
  private wordsIn(folder: string): ReadonlySet<string> {
    return getOrAdd(this.wordsByFolder, folder, () => {
      const names = folder.normalize().toLowerCase().split(/[\\/]/);
      return new Set([...names, ...names.flatMap((name) => name.split(/[-_. ]+/))]);
    });
  }
}

function fullName(stem: string, path: string, depth: number): string {
  const folder = dirname(path);
  return depth === 0 ? stem : fullName(`${basename(folder)}/${stem}`, folder, depth - 1);
}

/** MFA names the grid of `ann/001.wav` so, where several speakers have a `001`. */
export const stemAfterFolder = (path: string): string =>
  `${basename(dirname(path)).normalize()}_${pairingStem(path)}`;
