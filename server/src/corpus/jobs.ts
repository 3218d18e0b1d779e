import type { Cancellation } from '../base/cancel';
import { chunks } from '../base/collections';
import { clamp } from '../base/numbers';
import type { Work } from '../base/work';
import type { Take } from '../prosody/take';
import type { Cache } from './cache';
import type { Workspace } from './workspace';

/** What any thread can reach. */
export interface Store {
  readonly workspace: Workspace;
  readonly cache: Cache;
}

export interface TaskContext extends Store {
  readonly cancellation: Cancellation;
  /** Where all of a command's tasks run on one thread: each file's takes, so that the next task need not read them. */
  readonly takes?: Map<string, readonly Take[]>;
}

/** Work for another thread. Its input and output cross threads, so both are plain data. */
export interface Task<Input = never, Output = unknown> {
  /** The folder under server/src whose `tasks/index.ts` defines it, and its name there: how a worker finds it. */
  readonly address: readonly [folder: string, name: string, isBatch?: true];
  perform(input: Input, context: TaskContext): Promise<Output>;
}

type TaskLoader = () => Promise<{ default: (input: never, context: TaskContext) => unknown }>;
type TaskOf<Loader extends TaskLoader> = Awaited<ReturnType<Loader>>['default'] extends (
  input: infer Input,
  context: TaskContext,
) => infer Output
  ? Task<Input, Awaited<Output>>
  : never;

/** A feature's tasks. Each is the default export of a file, which is loaded only on the thread that runs it. */
export function defineTasks<Loaders extends Record<string, TaskLoader>>(
  folder: string,
  loaders: Loaders,
): { readonly [Name in keyof Loaders]: TaskOf<Loaders[Name]> } {
  const taskOf = (name: string): Task => ({
    address: [folder, name],
    async perform(input, context) {
      context.cancellation.check();
      return (await loaders[name]()).default(input, context);
    },
  });
  return Object.fromEntries(Object.keys(loaders).map((name) => [name, taskOf(name)])) as never;
}

/** A task for several inputs in turn. What they share crosses threads once. */
export function batchOf<Input, Output>(task: Task<Input, Output>): Task<Input[], Output[]> {
  return {
    address: [task.address[0], task.address[1], true],
    async perform(inputs, context) {
      const outputs: Output[] = [];
      for (const input of inputs) outputs.push(await task.perform(input, context));
      return outputs;
    },
  };
}

/**
 * `background` queues for the pool. `urgent` has a worker of its own, for the file that a person is looking at.
 * `inline` runs on the calling thread, for jobs smaller than the cost of starting a worker.
 */
export type Lane = 'background' | 'urgent' | 'inline';

export interface Jobs {
  /** How many background tasks run at once. */
  readonly width: number;
  run<Input, Output>(
    task: Task<Input, Output>,
    input: NoInfer<Input>,
    cancellation: Cancellation,
    lane?: Lane,
  ): Promise<Output>;
  /** Returns the memory of the workers now, but for the lanes that are busy. */
  release(): Promise<void>;
  /** For a command, which has no editor to answer: a small workload then stays on the calling thread. */
  expect(workload: Workload): void;
}

export interface Workload {
  /** Of the files that will be read. */
  readonly bytes: number;
  readonly hasModels: boolean;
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

/** Runs a task on each input, `inBatches`. */
export function runEach<Input, Output>(
  jobs: Jobs,
  task: Task<Input, Output>,
  inputs: readonly NoInfer<Input>[],
  work: Work,
  batching: NoInfer<Omit<Batching<Input, Output>, 'run'>> & { readonly lane?: Lane },
): Promise<Output[]> {
  const run = (batch: Input[]): Promise<Output[]> =>
    jobs.run(batchOf(task), batch, work.cancellation, batching.lane);
  return inBatches(jobs, inputs, work, { ...batching, run });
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
