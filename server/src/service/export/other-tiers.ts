import { tally } from '../../base/collections';
import { countOf } from '../../base/units';
import { memoise } from '../../prosody/memo';
import type { FileResults } from '../search/results';
import type { Searchable } from '../search/searchable';
import { sharingTime, type Timeline, type Track } from '../search/track';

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
  const counts = tally(
    files.flatMap(({ grid, selections }) =>
      selections.flatMap(({ track }) =>
        [...tracksByColumn(grid, track)].flatMap(([name, other]) => (other === track ? [] : name)),
      ),
    ),
  );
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
  for (const other of grid.alongside(track, grid.tracks)) {
    const owner = grid.ownerOf(other);
    const name = columnName(
      other.name.endsWith(owner)
        ? other.name.slice(0, other.name.length - owner.length)
        : other.name.replace(owner, ''),
    );
    let unique = name;
    for (let twin = 2; columns.has(unique); twin++) unique = `${name}_${twin}`;
    columns.set(unique, other);
  }
  return columns;
}

/** The label that holds an item or, with spaces between them, the labels that the item holds. */
export function labelsDuring(other: Track, { starts, ends }: Timeline, at: number): string {
  const { from, to } = sharingTime(other, { start: starts[at], end: ends[at] });
  if (to === from + 1) return other.labels[from];
  return other.labels
    .slice(from, to)
    .filter((label) => label.trim() !== '')
    .join(' ');
}
