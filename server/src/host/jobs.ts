import { join } from 'node:path';
import type { Pool } from 'workerpool';
import { type Cancellation, Cancelled } from '../base/cancel';
import { getOrAdd } from '../base/collections';
import { messageOf, UserError } from '../base/errors';
import type { Jobs, Lane, Store, Task, TaskContext, Workload } from '../corpus/jobs';
import { workerBudget } from './memory';
import { packageRoot } from './package';
import { limitGarbage, optimiseSparingly } from './v8-flags';

/** Idle workers are ended, which returns the memory that training took. */
const IDLE_MS = { background: 3000, urgent: 30_000 };
/**
 * Each worker compiles the same code anew, and reads again what another has read. Up to this many bytes of files, that
 * costs more than it saves. Of two cores, the compiler wants one.
 */
const INLINE_BYTES = { twoCores: 80_000_000, text: 15_000_000, models: 3_000_000 };
/** From files of this size, the models' garbage would take hundreds of megabytes. */
const LARGE_HEAP_BYTES = 20_000_000;

export class WorkerJobs implements Jobs {
  readonly width = workerBudget().count;
  private readonly pools = new Map<keyof typeof IDLE_MS, Promise<Pool>>();
  private readonly running = { background: 0, urgent: 0 };
  private readonly idleTimers = new Map<Lane, NodeJS.Timeout>();
  private isAllInline = false;
  private takes?: TaskContext['takes'];

  constructor(private readonly store: Store) {}

  expect({ bytes, hasModels }: Workload): void {
    this.isAllInline = bytes <= INLINE_BYTES[this.width <= 2 ? 'twoCores' : hasModels ? 'models' : 'text'];
    this.takes = this.isAllInline && hasModels ? new Map() : undefined;
    if (!this.takes) return;
    optimiseSparingly();
    if (bytes > LARGE_HEAP_BYTES) limitGarbage(35);
  }

  async run<Input, Output>(
    task: Task<Input, Output>,
    input: NoInfer<Input>,
    cancellation: Cancellation,
    lane: Lane = 'background',
  ): Promise<Output> {
    if (lane === 'inline' || this.isAllInline)
      return task.perform(input, { ...this.store, cancellation, takes: this.takes });
    clearTimeout(this.idleTimers.get(lane));
    this.running[lane]++;
    try {
      const pool = await getOrAdd(this.pools, lane, () => startPool(lane === 'urgent' ? 1 : this.width));
      return (await pool.exec('run', [task.address, input, cancellation.buffer])) as Output;
    } catch (error) {
      throw revived(error);
    } finally {
      if (--this.running[lane] === 0)
        this.idleTimers.set(lane, setTimeout(() => void this.close([lane]), IDLE_MS[lane]).unref());
    }
  }

  async release(): Promise<void> {
    await this.close([...this.pools.keys()].filter((lane) => this.running[lane] === 0));
  }

  /** Ends the workers. The next task starts new ones. */
  async close(lanes = [...this.pools.keys()]): Promise<void> {
    const pools = lanes.flatMap((lane) => this.pools.get(lane) ?? []);
    for (const lane of lanes) this.pools.delete(lane);
    await Promise.all(pools.map(async (pool) => (await pool).terminate(true)));
  }
}

async function startPool(maxWorkers: number): Promise<Pool> {
  const { default: workerpool } = await import('workerpool');
  return workerpool.pool(join(packageRoot(), 'dist', 'worker.js'), {
    maxWorkers,
    workerType: 'thread',
    workerThreadOpts: { resourceLimits: workerBudget().resourceLimits },
  });
}

/** An error loses its class on the way from a worker. */
function revived(error: unknown): unknown {
  const { name, code } = error as NodeJS.ErrnoException;
  if (name === 'UserError') return new UserError(messageOf(error));
  if (code === 'ERR_WORKER_OUT_OF_MEMORY') return new UserError('there was not enough memory');
  return name === 'Cancelled' ? new Cancelled() : error;
}
