import { cached } from '../../../corpus/cache';
import { type Entry, soundPaths } from '../../../corpus/entry';
import type { TaskContext } from '../../../corpus/jobs';
import { type FoundStretch, roundedMeanSt, stretchesBySpeaker } from '../../../melody/melody';
import { queryOf } from '../../../melody/units';
import { shapeChanges } from '../../../melody/variation';
import type { Unit } from '../../../protocol/melody';
import { contoursOf, type FileContours } from '../contours';
import { loadMelodies } from '../sources';

interface Input {
  /** `found` is the file's results, for a `find:` unit. */
  readonly entries: readonly (Entry & { readonly found?: readonly FoundStretch[] })[];
  readonly units: readonly Unit[];
}

/** Cuts each file's melody into contours. */
export default async function melodyContoursTask(
  { entries, units }: Input,
  context: TaskContext,
): Promise<FileContours[]> {
  const { cache, workspace } = context;
  const files: FileContours[] = [];
  for (const entry of entries) {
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
    files.push(await cached(cache, key, compute, ({ failures }) => failures.length === 0));
  }
  return files;
}
