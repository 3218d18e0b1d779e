import { isAbsolute } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Config } from '../../base/config';
import { attempt, type Failure, UserError } from '../../base/errors';
import { countOf } from '../../base/units';
import { takingTurns, type Work } from '../../base/work';
import { Annotation } from '../../corpus/annotation';
import type { Corpus } from '../../corpus/corpus';
import { Searchable } from './searchable';

/** About 500 hours of words and phones, which take a gigabyte. */
const MAX_ITEMS = 30_000_000;
/** No more than this is read before somebody searches. */
const MAX_PREPARED_ITEMS = 3_000_000;

interface Stored {
  /** Stands for the open document's version, without keeping its text alive; or the file's stamp. */
  readonly version?: symbol | string;
  readonly config: Config;
  readonly passage?: string;
  readonly grid: Searchable | Failure;
}

const newVersion = (): symbol => Symbol();
const newIndex = (corpus: Corpus): GridIndex => new GridIndex(corpus);

export function gridIndex(corpus: Corpus): GridIndex {
  return corpus.queries.ask(newIndex, corpus);
}

/** Every grid's items. Each use checks the files' stamps, so it is never stale, with or without a file watcher. */
class GridIndex {
  private readonly stored = new Map<string, Stored>();

  constructor(private readonly corpus: Corpus) {}

  /** The corpus's grids or, where no folder is open, the open ones. */
  get paths(): readonly string[] {
    const { corpus } = this;
    if (corpus.roots.length > 0) return corpus.files.grid;
    return corpus.openPaths.filter((path) => isAbsolute(path) && !corpus.isMelody(path)).sort();
  }

  /** Reads the corpus ahead of the first search. */
  async prepare(work: Work): Promise<void> {
    const { paths } = this;
    const present = new Set(paths);
    for (const path of this.stored.keys()) if (!present.has(path)) this.stored.delete(path);
    const giveWay = takingTurns(work.cancellation);
    for (let [next, itemCount] = [0, 0]; next < paths.length && itemCount <= MAX_PREPARED_ITEMS; next++) {
      const grid = this.current(paths[next]);
      if (!(grid instanceof Searchable)) continue;
      grid.prepare();
      itemCount += grid.itemCount;
      await giveWay();
    }
  }

  /** Files as they are now, unsaved edits included. */
  async read(paths: readonly string[], work: Work): Promise<{ grids: Searchable[]; failures: Failure[] }> {
    const grids: Searchable[] = [];
    const failures: Failure[] = [];
    const giveWay = takingTurns(work.cancellation);
    let itemCount = 0;
    for (const [index, path] of paths.entries()) {
      await giveWay();
      const [grid, done] = [this.current(path), index + 1];
      if (done % 100 === 0 || done === paths.length) work.progress('Reading grids', done, paths.length);
      if (!(grid instanceof Searchable)) {
        failures.push(grid);
        continue;
      }
      grid.defaultSpeaker = this.corpus.speakers.of(grid.path);
      if (grid.fault)
        failures.push({ path: grid.path, cause: `It has a fault, so items may be missing: ${grid.fault}` });
      if ((itemCount += grid.itemCount) > MAX_ITEMS)
        throw new UserError(
          `There are more than ${countOf(MAX_ITEMS, 'interval')}. Take one subfolder at a time.`,
        );
      grids.push(grid);
    }
    return { grids, failures };
  }

  private current(path: string): Searchable | Failure {
    const { corpus } = this;
    const config = corpus.config(path);
    const passage = corpus.companions.passageOf(path)?.text;
    const open = corpus.isOpen(path) ? corpus.annotation(path) : undefined;
    const version = open ? corpus.queries.ask(newVersion, open) : corpus.workspace.stat(path)?.stamp;
    const known = this.stored.get(path);
    if (known && known.version === version && known.passage === passage) {
      // The settings are read anew after any file has come or gone.
      if (known.config === config || isDeepStrictEqual(known.config, config)) return known.grid;
    }
    const grid = searchable(path, () => open ?? Annotation.load(corpus.workspace, path, config), passage);
    this.stored.set(path, { version, config, passage, grid });
    return grid;
  }
}

function searchable(path: string, load: () => Annotation, passage?: string): Searchable | Failure {
  const annotation = attempt(load, (cause) => cause);
  if (typeof annotation === 'string') return { path, cause: `It was left out: ${annotation}` };
  const fault = annotation.grid.tiers.length === 0 && annotation.fault;
  return fault ? { path, cause: `It was left out. ${fault.message}` } : new Searchable(annotation, passage);
}
