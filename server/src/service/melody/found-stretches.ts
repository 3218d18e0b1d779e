import { groupBy } from '../../base/collections';
import type { Work } from '../../base/work';
import type { Corpus } from '../../corpus/corpus';
import type { Entry } from '../../corpus/entry';
import { queryOf } from '../../melody/units';
import type { FoundStretch } from '../../melody/melody';
import type { Unit } from '../../protocol/melody';

/** For a `find:` unit, gives each entry the query's results in it. A search needs the whole corpus, so no worker can do it. */
export async function withResults(
  corpus: Corpus,
  entries: readonly Entry[],
  units: readonly Unit[],
  work: Work,
): Promise<readonly (Entry & { found?: FoundStretch[] })[]> {
  const query = units.map(queryOf).find(Boolean);
  if (!query) return entries;
  const { listResults, search } = await import('../search');
  const byPath = groupBy(listResults((await search(corpus, query, work)).files), ({ path }) => path);
  return entries.map((entry) => ({
    ...entry,
    found: (byPath.get(entry.path) ?? []).map(({ start, end, label, speaker, track }) => ({
      start,
      end,
      label,
      speaker,
      tier: track.tier,
    })),
  }));
}
