// What a trained model says about prosody (3.4).
import {
  FRAME_WIDTH,
  PITCH_AT,
  PITCH_STREAMS,
  STATES_PER_SEGMENT,
} from '../../kernels/assembly/shared/cdm-layout';
import { CODE_WIDTH, type Context, type Factor, FACTORS, PART, PARTS, TONE } from './context';
import { type CdmModel, NODE_WIDTH, rootClassOf } from './model';
import { Scorer } from './scorer';

export const STATE_NAMES = ['onset', 'middle', 'offset'] as const;

/** What a tone's tree can ask about. */
export const CONTEXT_FACTORS = FACTORS.filter((factor) => factor !== 'CT');

interface StatePitch {
  /** Mean log F0, in the speaker's standard deviations from their mean. */
  readonly pitch: number;
  /** The probability of being voiced. */
  readonly voicing: number;
  /** The expected stay. */
  readonly frames: number;
}

/** The stylised F0 of a context, a point for each state (3.4.2). */
export function stylisedPitch(model: CdmModel, context: Context): StatePitch[] {
  return Scorer.of(model)
    .tying.statesOf(context)
    .map((tied) => ({
      pitch: model.means[tied * FRAME_WIDTH + PITCH_AT],
      voicing: model.voicing[tied * PITCH_STREAMS],
      frames: 1 / (1 - model.stay[tied]),
    }));
}

/**
 * Each factor's weight in a CDTM's tree for one state of a tone's finals: the sum of 1 / depth over the questions
 * about it, with the root at depth 1 (3.4.1).
 */
export function factorImportance(model: CdmModel, tone: number, state: number): Map<Factor, number> {
  const code = new Uint8Array(CODE_WIDTH);
  code[TONE] = tone;
  code[PART] = PARTS.indexOf('final');
  const sums = FACTORS.map(() => 0);
  let level = [model.roots[rootClassOf(model, code) * STATES_PER_SEGMENT + state]];
  for (let depth = 1; level.length > 0; depth++) {
    const nodes = level.filter((link) => link >= 0).map((node) => node * NODE_WIDTH);
    for (const at of nodes) sums[model.questions[model.nodes[at]].factor] += 1 / depth;
    level = nodes.flatMap((at) => [model.nodes[at + 1], model.nodes[at + 2]]);
  }
  return new Map(CONTEXT_FACTORS.map((factor) => [factor, sums[FACTORS.indexOf(factor)]]));
}

/** The number of tied states, without those that stand in for unseen classes. */
export function leafCount(model: CdmModel): number {
  return model.stay.length - STATES_PER_SEGMENT;
}
