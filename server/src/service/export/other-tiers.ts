import { extname } from 'node:path';
import { groupBy } from '../../base/collections';
import { countOf } from '../../base/units';
import { memoise } from '../../prosody/memo';
import type { FileResults } from '../search/results';
import type { Searchable } from '../search/searchable';
import type { Track } from '../search/track';

/** A corpus that names a tier after each of its speakers would otherwise get a column for every one. */
const MAX_COLUMNS = 100;

/** R and pandas take such a name as it is. */
const columnName = memoise(
  (name) =>
    `on_${name
      .normalize()
      .toLowerCase()
      .replace(/[^\p{L}\p{M}\p{N}]+/gu, '_')
      .replace(/^_|_$/g, '')}`,
);

/** The columns for the tiers beside the results' own, in the order in which the files have them. */
export function tierColumns(files: readonly FileResults[]): { names: string[]; notes: string[] } {
  const counts = new Map<string, number>();
  for (const { grid, selections } of files) {
    for (const own of groupBy(selections, ({ track }) => grid.ownerOf(track)).values()) {
      tracksByColumn(grid, own[0].track).forEach((other, name) => {
        if (own.length > 1 || other !== own[0].track) counts.set(name, (counts.get(name) ?? 0) + 1);
      });
    }
  }
  const rarest = new Set(
    [...counts]
      .sort((a, b) => b[1] - a[1])
      .slice(MAX_COLUMNS)
      .map(([name]) => name),
  );
  return {
    names: [...counts.keys()].filter((name) => !rarest.has(name)),
    notes:
      rarest.size > 0
        ? [`Only the ${MAX_COLUMNS} commonest tiers have columns, and ${countOf(rarest.size, 'other')} none.`]
        : [],
  };
}

/** A speaker's own tiers go by their names without the speaker's, so that all speakers share columns. */
export function tracksByColumn(grid: Searchable, track: Track): Map<string, Track> {
  const columns = new Map<string, Track>();
  const twins = new Map<string, number>();
  for (const other of grid.alongside(track, grid.tracks)) {
    const owner = grid.ownerOf(other);
    // A tier that is named after its file would get a column for every file.
    const isPhones = other.tier === grid.layout.roles[0].phones && other.name.endsWith(extname(grid.path));
    const name = columnName(isPhones ? 'phones' : owner ? withoutOwner(other.name, owner) : other.name);
    const count = (twins.get(name) ?? 0) + 1;
    twins.set(name, count);
    // No tier's own column has two underscores in a row.
    columns.set(count === 1 ? name : `${name}__${count}`, other);
  }
  return columns;
}

function withoutOwner(name: string, owner: string): string {
  return name.endsWith(owner) ? name.slice(0, -owner.length) : name.replace(owner, '');
}
