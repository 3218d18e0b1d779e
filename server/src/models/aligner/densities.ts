// The CDM's kernel, for a search that asks for one state and frame at a time.
import { lazy } from '../../base/collections';
import { ROW_WIDTH, STATE_WIDTH, VISITS_AT } from '../../kernels/assembly/shared/cdm-layout';
import type { FrameRange } from '../cdm/chain';
import type { Observations } from '../cdm/context';
import { Engine, FLOAT_BYTES, type Frames } from '../cdm/engine';
import type { States, StreamWeights } from '../cdm/model';

/** Frames are built in windows, so that a long recording costs no more than its pieces. */
const WINDOW = { before: 256, after: 2048 };
/** A state is scored on a block of frames at once, and keeps its two latest blocks. */
const BLOCK_BITS = 4;
const BLOCK = 1 << BLOCK_BITS;
/** A score strip starts with its state's two transitions. */
const STRIP_HEADER = 2;
const SLOT_WIDTH = STRIP_HEADER + BLOCK;

/** The kernel's memory holds a row of statistics, the table of states, their blocks, and the window of frames. */
class Densities {
  private readonly engine = new Engine();
  private readonly row = this.engine.reserve(ROW_WIDTH * FLOAT_BYTES);
  private readonly tableAddress = this.engine.reserve(0);
  private slotAddress = this.tableAddress;
  private windowAddress = this.tableAddress;
  private table?: Float32Array;
  private sound?: Observations;
  private frames?: Frames;
  private slots: Float32Array = new Float32Array(0);
  /** The block that each slot holds. */
  private blocks = new Int32Array(0);

  /** States as the kernel reads them. */
  tableOf(states: States, weights: StreamWeights): Float32Array {
    const { engine } = this;
    this.frames = undefined;
    return engine.within(() =>
      engine.floats(engine.loadStates(states, weights), states.stay.length * STATE_WIDTH).slice(),
    );
  }

  /** Adds a visit's frames to a state's statistics. */
  addFrames(pool: Float64Array, sound: Observations, { from, to }: FrameRange): void {
    const { address } = this.framesOf(sound, from, to);
    const values = this.engine.floats(this.row, ROW_WIDTH).fill(0);
    this.engine.exports.accumulateFrames(this.row, address, from, to);
    values[VISITS_AT] = 1;
    for (let at = 0; at < ROW_WIDTH; at++) pool[at] += values[at];
  }

  /** Chooses what `ratio` scores, until any other method is called. */
  use(table: Float32Array, sound: Observations): this {
    const { engine } = this;
    if (table !== this.table) {
      engine.release(this.tableAddress);
      engine.copyIn((this.table = table));
      this.blocks = new Int32Array((2 * table.length) / STATE_WIDTH);
      this.slotAddress = engine.reserve(this.blocks.length * SLOT_WIDTH * FLOAT_BYTES);
      this.windowAddress = engine.reserve(0);
      this.frames = undefined;
    }
    if (sound !== this.sound) this.frames = undefined;
    this.sound = sound;
    this.blocks.fill(-1);
    return this;
  }

  /** A frame's log-likelihood ratio for a state against state 0. Quickest when the frames come in order. */
  ratio(state: number, frame: number): number {
    if (state === 0) return 0;
    const block = frame >> BLOCK_BITS;
    const slot = 2 * state + (block & 1);
    if (this.blocks[slot] !== block) this.score(state, block);
    return this.slots[slot * SLOT_WIDTH + STRIP_HEADER + (frame & (BLOCK - 1))];
  }

  /** Fills a state's slot with its ratios. State 0's holds its densities. */
  private score(state: number, block: number): void {
    const { sound, blocks } = this;
    if (!sound) return;
    const reference = block & 1;
    const slot = 2 * state + reference;
    if (state > 0 && blocks[reference] !== block) this.score(0, block);
    const from = block * BLOCK;
    const to = Math.min(sound.pitch.length, from + BLOCK);
    const { address } = this.framesOf(sound, from, to);
    const own = this.tableAddress + state * STATE_WIDTH * FLOAT_BYTES;
    this.engine.exports.scoreFrames(
      own,
      address,
      from,
      to,
      1,
      this.slotAddress + slot * SLOT_WIDTH * FLOAT_BYTES,
    );
    blocks[slot] = block;
    const { slots } = this;
    for (let at = STRIP_HEADER; state > 0 && at < SLOT_WIDTH; at++)
      slots[slot * SLOT_WIDTH + at] -= slots[reference * SLOT_WIDTH + at];
  }

  private framesOf(sound: Observations, from: number, to: number): Frames {
    const { engine, frames } = this;
    if (frames && sound === this.sound && frames.from <= from && to <= frames.to) return frames;
    engine.release(this.windowAddress);
    this.sound = sound;
    this.frames = engine.loadFrames(sound, true, {
      from: Math.max(0, from - WINDOW.before),
      to: to + WINDOW.after,
    });
    this.slots = engine.floats(this.slotAddress, this.blocks.length * SLOT_WIDTH);
    return this.frames;
  }
}

export const densities = lazy(() => new Densities());
