import type { Cancellation } from '../base/cancel';
import { chunks } from '../base/collections';
import { clamp } from '../base/numbers';
import type { Work } from '../base/work';
import type { Cache } from './cache';
import type { Workspace } from './workspace';

/** What any thread can reach. */
export interface Store {
  readonly workspace: Workspace;
  readonly cache: Cache;
}

export interface TaskContext extends Store {
  readonly cancellation: Cancellation;
}

/** The default export of a file in service/tasks. Its input and output cross threads, so both are plain data. */
export type Task = (input: never, context: TaskContext) => unknown;
export type InputOf<T extends Task> = Parameters<T>[0];
export type OutputOf<T extends Task> = Awaited<ReturnType<T>>;

/**
 * `background` queues for the pool. `urgent` has a worker of its own, for the file that a person is looking at.
 * `inline` runs on the calling thread, for jobs smaller than the cost of starting a worker.
 */
export type Lane = 'background' | 'urgent' | 'inline';

export interface Jobs {
  /** How many background tasks run at once. */
  readonly width: number;
  /** `name` is the task's file name: `jobs.run<typeof surveyTask>('survey', ...)`. */
  run<T extends Task>(
    name: string,
    input: InputOf<T>,
    cancellation: Cancellation,
    lane?: Lane,
  ): Promise<OutputOf<T>>;
  /** Returns the memory of the background workers now, unless one is busy. */
  release(): Promise<void>;
}

interface Batching<Item, Result> {
  /** Shown as progress. */
  readonly stage: string;
  /** The most items in one task: about a tenth of a second's work. */
  readonly batchSize: number;
  run(batch: Item[]): Promise<Result[]>;
  /** The result for an item that fails on its own, as when it crashes a worker. Without it, the whole job fails. */
  recover?(item: Item, error: unknown): Result;
}

/** Spreads items over the pool, a few batches at a time. Results keep the items' order. */
export async function inBatches<Item, Result>(
  jobs: Jobs,
  items: readonly Item[],
  work: Work,
  batching: Batching<Item, Result>,
): Promise<Result[]> {
  const batches = chunks(items, clamp(Math.ceil(items.length / (2 * jobs.width)), 1, batching.batchSize));
  const results: Result[][] = [];
  let [next, done] = [0, 0];

  async function runBatch(batch: Item[]): Promise<Result[]> {
    work.cancellation.check();
    try {
      return await batching.run(batch);
    } catch (error) {
      work.cancellation.check();
      if (!batching.recover) throw error;
      if (batch.length === 1) return [batching.recover(batch[0], error)];
      return (await Promise.all(batch.map((item) => runBatch([item])))).flat();
    }
  }

  async function drain(): Promise<void> {
    while (next < batches.length) {
      const index = next++;
      results[index] = await runBatch(batches[index]);
      work.progress(batching.stage, (done += batches[index].length), items.length);
    }
  }

  if (items.length > 0) work.progress(batching.stage, 0, items.length);
  // One batch more than there are workers, so that none waits for this thread.
  await Promise.all(Array.from({ length: jobs.width + 1 }, drain));
  return results.flat();
}
