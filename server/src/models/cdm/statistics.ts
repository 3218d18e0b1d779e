import type { Cancellation } from '../../base/cancel';
import { ROW_WIDTH, STATES_PER_SEGMENT, VISITS_AT } from '../../kernels/assembly/shared/cdm-layout';
import { type Chain, chainsOf, rangeOf } from './chain';
import type { Utterance } from './context';
import { DOUBLE_BYTES, Engine, FLOAT_BYTES, type Frames } from './engine';
import type { States, StreamWeights } from './model';

const ROW_BYTES = ROW_WIDTH * FLOAT_BYTES;
export const POOL_BYTES = ROW_WIDTH * DOUBLE_BYTES;

/** One state of some segments: what a tied state is estimated from. */
export interface Group {
  readonly state: number;
  readonly segments: Int32Array;
}

export interface Pass {
  readonly states: States;
  readonly weights: StreamWeights;
  /** The tied state of each state of each segment. */
  readonly tiedStates: Int32Array;
  readonly method: 'baum-welch' | 'viterbi';
}

/**
 * The sufficient statistics of every state of every segment of a corpus, whose segments are numbered straight
 * through. Any tying of any subset is a sum of these rows, so trees and folds never go back to the frames.
 */
export class Statistics {
  readonly engine = new Engine();
  /** The number of each utterance's first segment and, last, the number of segments. */
  readonly firstSegments = [0];
  private readonly chains: Chain[][];
  private readonly table: number;

  constructor(
    private readonly utterances: readonly Utterance[],
    private readonly usesSpectrum: boolean,
    slackFrames: number,
    private readonly cancellation: Cancellation,
  ) {
    for (const { segments } of utterances) this.firstSegments.push(this.segmentCount + segments.length);
    this.chains = utterances.map(({ segments }) => chainsOf(segments, slackFrames));
    this.table = this.engine.reserve(this.segmentCount * STATES_PER_SEGMENT * ROW_BYTES);
  }

  get segmentCount(): number {
    return this.firstSegments[this.firstSegments.length - 1];
  }

  /** The address of one state's row of segment 0. */
  rowsOf(state: number): number {
    return this.table + state * ROW_BYTES;
  }

  /** Cuts every segment into equal parts. No model takes part, so a row owes nothing to any other file. */
  startFlat(): void {
    this.refill(this.utterances.keys(), (chain, frames, rows) => this.addPath(chain.evenPath, frames, rows));
  }

  /** The E-step over some utterances. Returns their log-likelihood. */
  reestimate(utterances: Iterable<number>, { states, weights, tiedStates, method }: Pass): number {
    const { engine } = this;
    let total = 0;
    engine.within(() => {
      const stateTable = engine.loadStates(states, weights);
      this.refill(utterances, (chain, frames, rows) => {
        const firstRow = (rows - this.table) / ROW_BYTES;
        const scored = engine.scoreChain(chain, tiedStates.subarray(firstRow), stateTable, frames);
        if (method === 'viterbi') {
          const { starts, logLikelihood } = engine.viterbi(scored);
          const path = chain.evenPath.slice();
          path.set(starts);
          this.addPath(path, frames, rows);
          total += logLikelihood;
        } else {
          const { alphas, betas, logLikelihood } = engine.forwardBackward(scored);
          const { links, linkCount, densities } = scored;
          const { accumulatePosteriors } = engine.exports;
          accumulatePosteriors(
            links,
            linkCount,
            frames.address,
            densities,
            alphas,
            betas,
            logLikelihood,
            rows,
          );
          total += logLikelihood;
        }
      });
    });
    return total;
  }

  /** The sum of some groups' rows. */
  pool(...groups: readonly Group[]): Float64Array {
    const { engine } = this;
    return engine.within(() => {
      const pool = engine.reserve(POOL_BYTES);
      for (const { state, segments } of groups) {
        engine.exports.sumRows(this.rowsOf(state), engine.copyIn(segments), segments.length, pool);
      }
      return engine.doubles(pool, ROW_WIDTH).slice();
    });
  }

  private refill(
    utterances: Iterable<number>,
    fill: (chain: Chain, frames: Frames, rows: number) => void,
  ): void {
    const { engine } = this;
    for (const utterance of utterances) {
      this.cancellation.check();
      for (const chain of this.chains[utterance]) {
        const rows = this.rowsOf((this.firstSegments[utterance] + chain.firstSegment) * STATES_PER_SEGMENT);
        const values = engine.floats(rows, chain.firstFrames.length * ROW_WIDTH).fill(0);
        for (let at = VISITS_AT; at < values.length; at += ROW_WIDTH) values[at] = 1;
        const { sound } = this.utterances[utterance];
        engine.within(() => fill(chain, engine.loadFrames(sound, this.usesSpectrum, rangeOf(chain)), rows));
      }
    }
  }

  private addPath(path: Int32Array, frames: Frames, rows: number): void {
    for (let link = 0; link + 1 < path.length; link++) {
      this.engine.exports.accumulateFrames(
        rows + link * ROW_BYTES,
        frames.address,
        path[link],
        path[link + 1],
      );
    }
  }
}
