import { Cancellation } from '../base/cancel';
import { messageOf, UserError } from '../base/errors';
import { countOf } from '../base/units';
import type { Block, Recording, Selection } from './formats/recording';

/** Copies a selection out of a recording, piece by piece. What cannot be decoded becomes silence, so times hold. */
export class SampleReader {
  private readonly blocks: Iterator<Block> | AsyncIterator<Block>;
  private block: Block = { start: 0, samples: new Float32Array() };
  private position: number;
  private lostCount = 0;
  private firstLost = Infinity;

  constructor(
    private readonly recording: Recording,
    private readonly selection: Selection,
    private readonly cancellation = new Cancellation(),
  ) {
    const { channel = 0 } = selection;
    if (!Number.isInteger(channel) || channel < 0 || channel >= recording.channelCount) {
      const present = countOf(recording.channelCount, 'channel');
      throw new UserError(`Channel ${channel + 1} was asked for, but the recording has ${present}.`);
    }
    const blocks = recording.read(selection);
    this.blocks = Symbol.iterator in blocks ? blocks[Symbol.iterator]() : blocks[Symbol.asyncIterator]();
    this.position = selection.from;
  }

  /** What could not be decoded so far, in plain words. */
  get damage(): string | undefined {
    if (this.lostCount === 0) return undefined;
    const seconds = (samples: number): string => `${(samples / this.recording.sampleRate).toFixed(2)} s`;
    return `the file is damaged: ${seconds(this.lostCount)} of it, from ${seconds(this.firstLost)} on, cannot be decoded`;
  }

  /** Fills `target` with the next samples, and releases the decoder after the last. */
  async fill(target: Float32Array): Promise<void> {
    for (let filled = 0; filled < target.length;) {
      while (this.block.start + this.block.samples.length <= this.position)
        this.block = await this.nextBlock();
      const offset = this.position - this.block.start;
      const count = Math.min(
        target.length - filled,
        offset < 0 ? -offset : this.block.samples.length - offset,
      );
      if (offset >= 0) {
        target.set(this.block.samples.subarray(offset, offset + count), filled);
      } else {
        target.fill(0, filled, filled + count);
        this.lostCount += count;
        this.firstLost = Math.min(this.firstLost, this.position);
      }
      filled += count;
      this.position += count;
    }
    if (this.position >= this.selection.to) await this.blocks.return?.();
  }

  private async nextBlock(): Promise<Block> {
    this.cancellation.check();
    try {
      const next = await this.blocks.next();
      return next.done ? { start: Infinity, samples: new Float32Array() } : next.value;
    } catch (error) {
      throw new UserError(`The audio cannot be decoded: ${messageOf(error)}`, { cause: error });
    }
  }
}
