import { hashText } from '../../base/random';
import { stemOf } from '../../corpus/file-kinds';

const FOLD_COUNT = 5;

/** Fold numbers by file stem. */
export type Folds = ReadonlyMap<string, number>;

/**
 * Deals files into folds by name, so that the folds do not depend on where the corpus lies. Files of one name share
 * a fold, which keeps a second annotator's copy, or a backup, from vouching for the first.
 */
export function dealFolds(paths: readonly string[]): Folds {
  const stems = inSeededOrder([...new Set(paths.map(stemOf))], (stem) => stem);
  return new Map(stems.map((stem, index) => [stem, index % FOLD_COUNT]));
}

/** A file that came after training is new to every model. */
export function foldOf(folds: Folds, path: string): number {
  return folds.get(stemOf(path)) ?? 0;
}

export function splitByFold<T extends { path: string }>(items: readonly T[], folds: Folds): T[][] {
  return Array.from({ length: FOLD_COUNT }, (_, fold) =>
    items.filter(({ path }) => foldOf(folds, path) === fold),
  );
}

/** A shuffle that depends on the names alone. */
export function inSeededOrder<T>(items: readonly T[], nameOf: (item: T) => string): T[] {
  return items
    .map((item) => ({ item, rank: hashText(`${nameOf(item)}.folds`) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);
}
