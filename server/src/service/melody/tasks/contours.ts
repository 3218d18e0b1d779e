import { cached } from '../../../corpus/cache';
import { type Entry, soundPaths } from '../../../corpus/entry';
import type { TaskContext } from '../../../corpus/jobs';
import { type FoundStretch, roundedMeanSt, stretchesBySpeaker } from '../../../melody/melody';
import { queryOf } from '../../../melody/units';
import { shapeChanges } from '../../../melody/variation';
import type { Unit } from '../../../protocol/melody';
import { contoursOf, type FileContours } from '../contours';
import { loadMelodies } from '../sources';

/** Cuts a file's melody into contours. `found` is its results, for a `find:` unit. */
export default function melodyContoursTask(
  { entry, units }: { entry: Entry & { found?: readonly FoundStretch[] }; units: readonly Unit[] },
  context: TaskContext,
): Promise<FileContours> {
  const { cache, workspace } = context;
  const compute = async (): Promise<FileContours> => {
    const { melodies, failures } = await loadMelodies(context, entry);
    const tables = units.map((unit) => [
      unit,
      stretchesBySpeaker(melodies, unit, queryOf(unit) ? entry.found : undefined).map((stretches, at) => ({
        ...contoursOf(entry.path, melodies[at], stretches),
        shapeChanges: shapeChanges(melodies[at], stretches),
      })),
    ]);
    return { tables: Object.fromEntries(tables), failures };
  };
  const stamps = [entry.path, ...soundPaths(entry)].map(
    (path) => path && [path, workspace.stat(path)?.stamp],
  );
  const registers = [...(entry.voices ?? [])].map(([speaker, voice]) => [speaker, roundedMeanSt(voice)]);
  const key = cache.key(
    'melody-contours',
    cache.buildId,
    stamps,
    [entry.config, entry.passage, entry.found],
    registers,
    units,
  );
  return cached(cache, key, compute, ({ failures }) => failures.length === 0);
}
