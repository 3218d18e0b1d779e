import { lazy } from '../../base/collections';
import itemsKernel from '../../kernels/generated/items';
import { Kernel } from '../../kernels/load';
import { OFFSETS_PER_ITEM, type TextTier } from './text-tier';

interface Exports {
  readItems(
    at: number,
    origin: number,
    isInterval: boolean,
    most: number,
    times: number,
    offsets: number,
  ): number;
  countNumbered(origin: number, offsets: number, count: number, first: number): number;
}

/** Characters that the kernel sees at a time: few enough to stay in the processor's cache. */
const WINDOW_LENGTH = 32_768;
/** With fewer characters left, the window moves on. */
const MARGIN_LENGTH = 1024;
const MOST_ITEMS = 512;

const shared = lazy(() => {
  const kernel = new Kernel<Exports>(itemsKernel);
  // The kernel loads eight characters at a time, past the closing NUL too.
  const windowBytes = 2 * (WINDOW_LENGTH + 8);
  const [window, times, offsets] = [windowBytes, 16 * MOST_ITEMS, 4 * OFFSETS_PER_ITEM * MOST_ITEMS].map(
    (size) => kernel.reserve(size),
  );
  return {
    exports: kernel.exports,
    addresses: { window, times, offsets },
    window: Buffer.from(kernel.bytes(0, 0).buffer, window, windowBytes),
    times: kernel.doubles(times, 2 * MOST_ITEMS),
    offsets: kernel.ints(offsets, OFFSETS_PER_ITEM * MOST_ITEMS),
  };
});

/** Reads runs of ordinary items, which are nearly all of any file, several times faster than the scanner. */
export class PlainItems {
  /** The stretch of the text that the kernel's memory holds. All instances share it, so only the newest may be used. */
  private from = 0;
  private to = 0;

  constructor(private readonly text: string) {}

  /** Adds up to `most` items that follow the token which ends at `gapStart`, and gives the end of the last. */
  read(tier: TextTier, gapStart: number, most: number): number {
    const { exports, addresses, times, offsets } = shared();
    const isInterval = tier.kind === 'interval';
    let at = gapStart;
    for (let left = most; left > 0;) {
      if (at <= this.from || this.isNearEnd(at)) this.moveWindow(at - 1);
      const address = addresses.window + 2 * (at - this.from);
      const wanted = Math.min(left, MOST_ITEMS);
      const origin = at - address / 2;
      const count = exports.readItems(
        address,
        origin,
        isInterval,
        wanted,
        addresses.times,
        addresses.offsets,
      );
      if (count === 0) break;
      if (tier.numberedInOrder === tier.labels.length)
        tier.numberedInOrder += exports.countNumbered(
          origin,
          addresses.offsets,
          count,
          tier.labels.length + 1,
        );
      tier.addItems(count, times, offsets);
      at = offsets[count * OFFSETS_PER_ITEM - 1];
      left -= count;
    }
    return at;
  }

  private isNearEnd(at: number): boolean {
    return this.to < this.text.length && at + MARGIN_LENGTH > this.to;
  }

  private moveWindow(from: number): void {
    const { window } = shared();
    this.from = from;
    this.to = Math.min(this.text.length, from + WINDOW_LENGTH);
    window.writeUInt16LE(0, window.write(this.text.slice(from, this.to), 'utf16le'));
  }
}
