import { readFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { UserError } from '../../server/src/base/errors';
import { Corpus } from '../../server/src/corpus/corpus';
import type { Workspace } from '../../server/src/corpus/workspace';
import { Analysis, DiskChanges } from '../../server/src/service/analysis';
import { quietWork } from '../../server/src/base/work';
import { memorySource } from '../../server/src/signal/formats/bytes';

export const ROOT = resolve('/corpus');

/** Files in memory. `fold` says which spellings of a path the disk takes for the same. */
export class MemoryWorkspace implements Workspace {
  /** Why each of these files cannot be read just now. */
  readonly failing = new Map<string, string>();
  private readonly files = new Map<string, { path: string; bytes: Uint8Array; stamp: string }>();
  private writes = 0;

  constructor(private readonly fold = (path: string) => path) {}

  stat(path: string) {
    const file = this.files.get(this.fold(path));
    if (file) return { isFolder: false, size: file.bytes.length, stamp: file.stamp };
    return this.list(path).length > 0 ? { isFolder: true, size: 0, stamp: '' } : undefined;
  }

  list(folder: string) {
    const items = new Map<string, boolean>();
    for (const { path } of this.files.values()) {
      for (let item = path; item !== dirname(item); item = dirname(item))
        if (this.fold(dirname(item)) === this.fold(folder)) items.set(basename(item), item !== path);
    }
    return [...items].map(([name, isFolder]) => ({ name, isFolder }));
  }

  read(path: string) {
    const file = this.files.get(this.fold(path));
    if (!file || this.failing.has(path))
      throw new UserError(this.failing.get(path) ?? 'no such file or directory');
    return file.bytes;
  }

  write(path: string, content: Uint8Array | string) {
    const stored = this.files.get(this.fold(path))?.path ?? path;
    this.files.set(this.fold(path), {
      path: stored,
      bytes: Buffer.from(content),
      stamp: String(++this.writes),
    });
  }

  async writeChunks(path: string, chunks) {
    const parts = [];
    for await (const chunk of chunks) parts.push(Buffer.from(chunk));
    this.write(path, Buffer.concat(parts));
  }

  remove = (path: string) => this.files.delete(this.fold(path));
  open = async (path: string, use) => use(memorySource(this.read(path)));
  realPath = (path: string) => path;
  requireWritable = () => undefined;
  exclusively = (_path: string, update) => update();
  readAsset = (path: string) => readFileSync(path);
}

/** A host whose tasks run on this thread. A test decides when a held task's result arrives. */
export function memoryHost(files: Record<string, string | Uint8Array>, fold?: (path: string) => string) {
  const workspace = new MemoryWorkspace(fold);
  for (const [name, content] of Object.entries(files)) workspace.write(join(ROOT, name), content);
  const stored = new Map<string, unknown>();
  const cache = {
    buildId: 'test',
    key: (...parts: unknown[]) => JSON.stringify(parts),
    get: (key: string) => structuredClone(stored.get(key)),
    set: (key: string, value: unknown) => Boolean(stored.set(key, structuredClone(value))),
  };
  const holds = new Map<string, (release: () => void) => void>();
  const jobs = {
    expect() {},
    width: 1,
    release: async () => undefined,
    async run(task, input, cancellation) {
      const output = await task.perform(input, { workspace, cache, cancellation });
      const onHeld = holds.get(task.address[1]);
      if (holds.delete(task.address[1])) await new Promise<void>((release) => onHeld(release));
      return output;
    },
  };
  /** Resolves when the next task of this name has done its work, with the function that lets its result arrive. */
  const hold = (name: string) => new Promise<() => void>((onHeld) => holds.set(name, onHeld));
  return { workspace, cache, jobs, hold };
}

/** An analysis that follows changes, as the language server's does. Files go by their path inside the corpus. */
export function liveAnalysis(host: ReturnType<typeof memoryHost>) {
  const corpus = new Corpus(host, [ROOT]);
  const analysis = new Analysis(corpus, () => undefined);
  const path = (name: string) => corpus.keyOf(join(ROOT, name));
  let restarted;
  const run = (work = quietWork()) => (corpus.rescan(), analysis.run(work));
  const changes = new DiskChanges(analysis, () => (restarted = run()));
  return {
    corpus,
    analysis,
    path,
    run,
    rules: (name: string) => analysis.results.of(path(name)).map(({ rule }) => rule),
    type(name: string, text: string) {
      corpus.setOpen(path(name), () => text);
      return analysis.recheck(path(name));
    },
    /** Writes a file, or removes it, and tells the analysis. Gives whether that began a new run. */
    async save(name: string, content?: string | Uint8Array) {
      if (content === undefined) host.workspace.remove(join(ROOT, name));
      else host.workspace.write(join(ROOT, name), content);
      restarted = undefined;
      await changes.follow([join(ROOT, name)]);
      await restarted;
      return restarted !== undefined;
    },
  };
}
