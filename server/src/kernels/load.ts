import { getOrAdd } from '../base/collections';
import { growMemory } from './memory-cap';

const PAGE_BYTES = 65_536;
const VECTOR_BYTES = 16;

const compiledModules = new Map<string, WebAssembly.Module>();

type NumberArray =
  Float32Array | Float64Array | Int32Array | Uint32Array | Int16Array | Uint16Array | Uint8Array;

/** Arguments are addresses and counts, as each routine's source describes them. */
type Routines = Record<string, (...addressesAndCounts: number[]) => number>;

/**
 * One instance of an AssemblyScript kernel, with a memory of its own. The caller lays that memory out and passes
 * addresses, so a kernel never allocates. Reserving memory can detach earlier views: take views last.
 */
export class Kernel<Exports = Routines> {
  readonly exports: Exports;
  private readonly memory: WebAssembly.Memory;
  /** Below this address lies the kernel's static data. */
  private readonly base: number;
  private top: number;
  /** All of the memory. Asking it for its buffer is a call into the runtime. */
  private heap: Uint8Array;
  private buffer: ArrayBuffer;

  /** @param base64 The default export of a module in ./generated. */
  constructor(base64: string) {
    const module = getOrAdd(
      compiledModules,
      base64,
      () => new WebAssembly.Module(Buffer.from(base64, 'base64')),
    );
    const { exports } = new WebAssembly.Instance(module, { env: { abort } });
    this.exports = exports as Exports;
    this.memory = exports.memory as WebAssembly.Memory;
    this.heap = new Uint8Array((this.buffer = this.memory.buffer));
    this.top = this.base = Math.max(VECTOR_BYTES, this.heap.length);
  }

  /** The address of `byteCount` zeroed bytes, aligned and padded to whole SIMD vectors. */
  reserve(byteCount: number): number {
    const address = this.top;
    const end = address + Math.ceil(byteCount / VECTOR_BYTES) * VECTOR_BYTES;
    const size = this.heap.length;
    this.heap.fill(0, address, end);
    if (end > size) {
      // Doubling keeps the number of growths small; pages that are never touched cost nothing.
      growMemory(this.memory, Math.ceil(Math.max(end - size, Math.min(size, 2 ** 26)) / PAGE_BYTES));
      this.heap = new Uint8Array((this.buffer = this.memory.buffer));
    }
    this.top = end;
    return address;
  }

  /** The address of a copy of `values`. */
  copyIn(values: NumberArray): number {
    const address = this.reserve(values.byteLength);
    this.heap.set(new Uint8Array(values.buffer, values.byteOffset, values.byteLength), address);
    return address;
  }

  /** Frees everything from an address that `reserve` gave onwards or, by default, everything. */
  release(address = this.base): void {
    this.top = address;
  }

  /** Frees whatever `work` reserves. */
  within<T>(work: () => T): T {
    const mark = this.top;
    try {
      return work();
    } finally {
      this.top = mark;
    }
  }

  /** A copy of the floats that `fill` writes at the address that it is given. Whatever it reserves is freed. */
  filled(count: number, fill: (address: number) => unknown): Float32Array {
    return this.within(() => {
      const address = this.reserve(4 * count);
      fill(address);
      return this.floats(address, count).slice();
    });
  }

  floats(address: number, count: number): Float32Array {
    return new Float32Array(this.buffer, address, count);
  }

  doubles(address: number, count: number): Float64Array {
    return new Float64Array(this.buffer, address, count);
  }

  ints(address: number, count: number): Int32Array {
    return new Int32Array(this.buffer, address, count);
  }

  bytes(address: number, count: number): Uint8Array {
    return new Uint8Array(this.buffer, address, count);
  }
}

function abort(): never {
  throw new Error('A WebAssembly kernel aborted');
}
