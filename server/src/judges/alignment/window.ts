import { lazy } from '../../base/collections';
import { clamp } from '../../base/numbers';
import boundariesKernel from '../../kernels/generated/boundaries';
import { Kernel } from '../../kernels/load';
import type { Take, Voice } from '../../prosody/take';
import { CEPSTRA_PER_FRAME } from '../../signal/acoustics';

// As in kernels/assembly/boundaries.ts.
const FRAME = 16;
const CONTEXT = 6;
/** How many numbers describe the sound around one frame edge. */
export const WIDTH = 7 * FRAME + 4;

/** A boundary is looked for this many frames to each side of where it is written. */
export const REACH_FRAMES = 25;
const MOST_EDGES = 2 * REACH_FRAMES + 1;
/** Digital silence and clicks count as no further from the speaker's mean than this many deviations. */
const MAX_DEVIATIONS = 5;

export type RecordedTake = Take &
  Required<Pick<Take, 'pitch' | 'energyDb' | 'cepstra'>> & { readonly voice: Required<Voice> };

export function isRecorded(take: Take): take is RecordedTake {
  return Boolean(
    take.pitch && take.energyDb?.length && take.cepstra && take.voice?.cepstra && take.voice.energy,
  );
}

type Routines = Record<'describe' | 'score' | 'combine', (...addressesAndCounts: number[]) => void>;

/** The sound around a run of frame edges, any of which might be a boundary. What it returns lasts until the next call. */
class SoundWindow {
  private readonly kernel = new Kernel<Routines>(boundariesKernel);
  private readonly frameAddress = this.kernel.reserve(4 * FRAME * (MOST_EDGES + 2 * CONTEXT));
  private readonly rowAddress = this.kernel.reserve(4 * WIDTH * MOST_EDGES);
  private readonly frames: Float32Array;
  private readonly perFeature: Float32Array;
  private readonly perEdge: Float32Array;
  private edgeCount = 0;

  constructor() {
    const [perFeature, perEdge] = [this.kernel.reserve(4 * WIDTH), this.kernel.reserve(4 * MOST_EDGES)];
    this.frames = this.kernel.floats(this.frameAddress, FRAME * (MOST_EDGES + 2 * CONTEXT));
    this.perFeature = this.kernel.floats(perFeature, WIDTH);
    this.perEdge = this.kernel.floats(perEdge, MOST_EDGES);
  }

  /** The first edge lies just before `firstFrame`. */
  moveTo({ cepstra, energyDb, pitch, voice }: RecordedTake, firstFrame: number, edgeCount: number): void {
    const { frames } = this;
    const { means, deviations } = voice.cepstra;
    for (let row = 0; row < edgeCount + 2 * CONTEXT; row++) {
      const frame = clamp(firstFrame - CONTEXT + row, 0, energyDb.length - 1);
      for (let k = 0; k < CEPSTRA_PER_FRAME; k++)
        frames[row * FRAME + k] = tame((cepstra[frame * CEPSTRA_PER_FRAME + k] - means[k]) / deviations[k]);
      frames[row * FRAME + CEPSTRA_PER_FRAME] = tame(
        (energyDb[frame] - voice.energy.meanDb) / voice.energy.deviationDb,
      );
      frames[row * FRAME + CEPSTRA_PER_FRAME + 1] = pitch.hz[frame] > 0 ? 1 : -1;
    }
    this.edgeCount = edgeCount;
    this.kernel.exports.describe(this.frameAddress, edgeCount, this.rowAddress);
  }

  /** Each edge's score under the sum of some rows of a matrix. */
  score(matrix: Float32Array, rows: readonly number[]): Float32Array {
    const { perFeature, perEdge } = this;
    perFeature.fill(0);
    for (const row of rows) for (let i = 0; i < WIDTH; i++) perFeature[i] += matrix[row * WIDTH + i];
    this.kernel.exports.score(this.rowAddress, this.edgeCount, perFeature.byteOffset, perEdge.byteOffset);
    return perEdge;
  }

  /** The edges' descriptions, each times its factor, added up. */
  combine(factors: ArrayLike<number>): Float32Array {
    const { perFeature, perEdge } = this;
    perEdge.set(factors);
    this.kernel.exports.combine(this.rowAddress, this.edgeCount, perEdge.byteOffset, perFeature.byteOffset);
    return perFeature;
  }
}

export const soundWindow = lazy(() => new SoundWindow());

function tame(deviations: number): number {
  return clamp(deviations, -MAX_DEVIATIONS, MAX_DEVIATIONS);
}
