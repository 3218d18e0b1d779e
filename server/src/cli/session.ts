import { resolve } from 'node:path';
import type { SingleBar } from 'cli-progress';
import { Cancellation } from '../base/cancel';
import { UserError } from '../base/errors';
import { countOf } from '../base/units';
import { quietWork, type Work } from '../base/work';
import { Corpus } from '../corpus/corpus';
import { nodeHost } from '../host';
import { inputPaths } from './input-paths';
import { displayPath } from './output';
import { refuseToReplaceData } from './protect';

export interface CorpusOptions {
  /** The value of `--files-from`. */
  readonly filesFrom?: string;
  /** Where a model, table or chart will go. None may be a file that the command reads, or a part of a corpus. */
  readonly outputs?: readonly (string | undefined)[];
  /** The value of `--out`. It counts as named, and so may itself be a link out of the corpus. */
  readonly out?: string;
  /** For `check`, which reports a faulty intona.json or an unreadable folder as findings. Others refuse to run. */
  readonly reportsSetUp?: boolean;
}

/** Runs a command's work on the corpus at some paths, with progress bars on a terminal, and then ends the workers. */
export async function withCorpus<T>(
  paths: readonly string[],
  options: CorpusOptions,
  use: (corpus: Corpus, work: Work) => Promise<T> | T,
): Promise<T> {
  const host = nodeHost();
  const corpus = new Corpus(host, await inputPaths(paths, options.filesFrom));
  const outputs = options.outputs?.filter((out) => out !== undefined) ?? [];
  const named = [...outputs, options.out ?? []].flat().map((out) => resolve(out));
  host.workspace.namedPaths = () => [...corpus.roots, ...named];
  if (!options.reportsSetUp) refuseFaultySetUp(corpus);
  for (const out of outputs) refuseToReplaceData(corpus, out, options.filesFrom);
  const bars = process.stderr.isTTY ? await progressBars() : undefined;
  try {
    return await use(corpus, bars ?? quietWork());
  } finally {
    bars?.stop();
    await host.jobs.close();
    host.cache.trim();
  }
}

/** While files are being changed, Ctrl+C cancels the work between two of them, and so leaves no lock or partial file. */
export async function whileWriting<T>({ cancellation }: Work, write: () => Promise<T>): Promise<T> {
  const stop = (): void => cancellation.cancel();
  process.on('SIGINT', stop).on('SIGTERM', stop);
  try {
    return await write();
  } finally {
    process.off('SIGINT', stop).off('SIGTERM', stop);
  }
}

export function requireGrids(corpus: Corpus): void {
  if (corpus.files.grid.length > 0) return;
  const { length } = corpus.files.audio;
  const advice = `, for ${countOf(length, 'recording')}. "intona new" makes empty grids, "intona align" aligns transcripts, and "intona convert" reads other tools' labels.`;
  const where = corpus.roots.slice(0, 3).map(displayPath).join(', ');
  throw new UserError(`There is no TextGrid in ${where}${length > 0 ? advice : ''}`);
}

function refuseFaultySetUp(corpus: Corpus): void {
  const { unreadableFolders, grid, audio, melody } = corpus.files;
  for (const { path, cause } of unreadableFolders)
    throw new UserError(`${displayPath(path)} cannot be read: ${cause}`);
  for (const paths of [grid, audio, melody]) for (const path of paths) corpus.config(path);
  for (const [path, { fault }] of corpus.configFiles.loaded) {
    if (fault) throw new UserError(`${displayPath(path)}: ${fault.message}`);
  }
}

async function progressBars(): Promise<Work & { stop(): void }> {
  const { default: progress } = await import('cli-progress');
  let current: { stage: string; bar: SingleBar } | undefined;
  const stop = (): void => {
    current?.bar.stop();
    current = undefined;
  };
  return {
    cancellation: new Cancellation(),
    stop,
    progress(stage, done, total) {
      if (current?.stage !== stage) {
        stop();
        const bar = new progress.SingleBar(
          { format: `${stage} {bar} {value}/{total}`, clearOnComplete: true, linewrap: true },
          progress.Presets.shades_classic,
        );
        bar.start(total, done);
        current = { stage, bar };
      }
      current.bar.update(done);
      if (done >= total) stop();
    },
  };
}
