export class Cancelled extends Error {
  override readonly name = 'Cancelled';
  override readonly message = 'Cancelled';
}

/** A flag in shared memory, because a busy worker never sees a message. */
export class Cancellation {
  private readonly flag: Int32Array;

  constructor(readonly buffer = new SharedArrayBuffer(4)) {
    this.flag = new Int32Array(buffer);
  }

  get isCancelled(): boolean {
    return Atomics.load(this.flag, 0) === 1;
  }

  cancel(): void {
    Atomics.store(this.flag, 0, 1);
  }

  /** Long loops call this every few milliseconds. */
  check(): void {
    if (this.isCancelled) throw new Cancelled();
  }
}
