import { cached } from '../../../corpus/cache';
import { type Entry, soundPaths } from '../../../corpus/entry';
import type { TaskContext } from '../../../corpus/jobs';
import { roundedMeanSt } from '../../../melody/melody';
import type { Unit } from '../../../protocol/melody';
import { contoursOf, type FileContours } from '../contours';
import { loadMelodies } from '../sources';

interface Input {
  readonly entries: readonly Entry[];
  readonly units: readonly Unit[];
  /** The text in the editor, when the one entry is an open grid. */
  readonly unsavedText?: string;
}

/** Cuts each file's melody into contours. */
export default async function melodyContoursTask(
  { entries, units, unsavedText }: Input,
  context: TaskContext,
): Promise<FileContours[]> {
  const { cache, workspace } = context;
  const files: FileContours[] = [];
  for (const entry of entries) {
    const compute = async (): Promise<FileContours> => {
      const { melodies, failures } = await loadMelodies(context, entry, unsavedText);
      const tables = units.map((unit) => [
        unit,
        melodies.map((melody) => contoursOf(entry.path, melody, unit)),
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
      [entry.config, entry.passage],
      registers,
      units,
    );
    files.push(await (unsavedText === undefined ? cached(cache, key, compute) : compute()));
  }
  return files;
}
