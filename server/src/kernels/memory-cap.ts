import { setFlagsFromString } from 'node:v8';

/**
 * V8 reserves addresses for the most that a WebAssembly memory may ever hold, and a few such would use up what
 * `ulimit -v` allows. With these options of Node's, an instance reserves 64 MB.
 */
const CAP = '--wasm-max-mem-pages=1024';
const NO_CAP = '--wasm-max-mem-pages=65536';
export const CAPPING_OPTIONS = ['--disable-wasm-trap-handler', CAP];

export const isCapped = process.execArgv.includes(CAP);

/** Past the cap, V8 moves the memory to a block that is just large enough. */
export function growMemory(memory: WebAssembly.Memory, pageCount: number): void {
  if (isCapped) setFlagsFromString(NO_CAP);
  try {
    memory.grow(pageCount);
  } finally {
    if (isCapped) setFlagsFromString(CAP);
  }
}
