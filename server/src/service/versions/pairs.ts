import { extname, join, relative, resolve } from 'node:path';
import { groupBy } from '../../base/collections';
import { UserError } from '../../base/errors';
import { discover } from '../../corpus/discover';
import type { Workspace } from '../../corpus/workspace';

/** One grid on each side. In two folders, a side may lack it. */
export interface FilePair {
  readonly a?: string;
  readonly b?: string;
}

/** Two files, or the grids of two folders by their paths inside them. Extensions may differ. */
export function pairFiles(workspace: Workspace, a: string, b: string): FilePair[] {
  const [isFolderA, isFolderB] = [a, b].map((path) => workspace.stat(resolve(path))?.isFolder === true);
  if (isFolderA !== isFolderB) throw new UserError(`Of ${a} and ${b}, one is a folder and the other a file.`);
  if (!isFolderA) return [{ a, b }];

  const exact = [gridsByStem(workspace, a), gridsByStem(workspace, b)];
  const [inA, inB] = [...exact[0].keys()].some((stem) => exact[1].has(stem))
    ? exact
    : exact.map(withoutSignature);
  const pairs = [...new Set([...inA.keys(), ...inB.keys()])].sort().flatMap((stem) => {
    const [namesA, namesB] = [inA.get(stem) ?? [], inB.get(stem) ?? []];
    if (namesA.length === 1 && namesB.length === 1) return [{ a: join(a, namesA[0]), b: join(b, namesB[0]) }];
    return [...new Set([...namesA, ...namesB])].map((name) => ({
      a: namesA.includes(name) ? join(a, name) : undefined,
      b: namesB.includes(name) ? join(b, name) : undefined,
    }));
  });
  if (!pairs.some((pair) => pair.a && pair.b))
    throw new UserError(
      `${a} and ${b} have no grid in common: files are paired by their paths in the folder.`,
    );
  return pairs;
}

/** Takes off a suffix that all the names have, such as their annotator's initials. */
function withoutSignature(grids: Map<string, string[]>): Map<string, string[]> {
  const stems = [...grids.keys()];
  const suffix = /[-_. ]\p{L}+$/u.exec(stems[0] ?? '')?.[0];
  if (!suffix || !stems.every((stem) => stem.endsWith(suffix))) return grids;
  return new Map([...grids].map(([stem, names]) => [stem.slice(0, -suffix.length), names]));
}

function gridsByStem(workspace: Workspace, folder: string): Map<string, string[]> {
  const root = resolve(folder);
  const { grid, unreadableFolders } = discover(workspace, [root]);
  for (const { path, cause } of unreadableFolders) throw new UserError(`${path} cannot be read: ${cause}`);
  const names = grid.map((path) => relative(root, path));
  // macOS writes the accents of a name as separate characters.
  return groupBy(names, (name) => name.slice(0, -extname(name).length).normalize());
}
