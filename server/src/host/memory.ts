import { spawn } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { availableParallelism, constants } from 'node:os';
import { clamp } from '../base/numbers';
import { CAPPING_OPTIONS, isCapped } from '../kernels/memory-cap';

/** Each worker has its own heap, so more than this would cost more memory than it saves time. */
const MAX_WORKERS = 8;
/** Enough for the largest grid. With a higher limit, V8 lets garbage grow to several times what is in use. */
const MAX_HEAP_MB = 1400;
/** Electron compresses pointers, so the heaps of all its threads share 4 GB. Past that, the process dies. */
const ELECTRON_HEAPS_MB = 4096;
/** Two background workers, the urgent one and the main thread. */
const ELECTRON_THREADS = 4;
/** V8 would reserve 128 MB or more of addresses for each worker's machine code. */
const CODE_RANGE_MB = 64;
/** The addresses that a thread may come to need: its heap, code, arrays and kernels. */
const ADDRESSES_PER_THREAD_MB = 2000;

interface WorkerBudget {
  /** Of background workers. */
  readonly count: number;
  readonly resourceLimits: { maxOldGenerationSizeMb: number; codeRangeSizeMb: number };
}

export function workerBudget(
  isElectron = process.versions.electron !== undefined,
  addressesMb = addressLimitMb(),
  cores = availableParallelism(),
): WorkerBudget {
  const threads = Math.min(isElectron ? ELECTRON_THREADS : Infinity, addressesMb / ADDRESSES_PER_THREAD_MB);
  const heapMb = isElectron ? ELECTRON_HEAPS_MB / ELECTRON_THREADS : MAX_HEAP_MB;
  return {
    count: clamp(Math.floor(threads) - 2, 1, Math.min(MAX_WORKERS, cores)),
    resourceLimits: { maxOldGenerationSizeMb: heapMb, codeRangeSizeMb: CODE_RANGE_MB },
  };
}

/** Under `ulimit -v`, as on clusters, runs the program again in a Node that fits. Otherwise it calls `run`. */
export function withinAddressLimit(run: () => void): void {
  if (isCapped || addressLimitMb() === Infinity) return run();
  const child = spawn(process.execPath, [...CAPPING_OPTIONS, ...process.execArgv, ...process.argv.slice(1)], {
    stdio: 'inherit',
    // Otherwise the C library reserves 64 MB for every thread.
    env: { MALLOC_ARENA_MAX: '2', ...process.env },
  });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, () => child.kill(signal));
  child.on('exit', (status, signal) => process.exit(signal ? 128 + constants.signals[signal] : status));
}

function addressLimitMb(): number {
  const limits = '/proc/self/limits';
  if (process.platform !== 'linux' || !existsSync(limits)) return Infinity;
  return Number(/^Max address space +(\d+)/m.exec(readFileSync(limits, 'utf8'))?.[1] ?? Infinity) / 2 ** 20;
}
