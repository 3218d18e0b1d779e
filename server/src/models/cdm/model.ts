import * as v from 'valibot';
import { MAX_TONES } from '../../base/config';
import { FRAME_WIDTH, PITCH_STREAMS, STATES_PER_SEGMENT } from '../../kernels/assembly/shared/cdm-layout';
import { FACTORS, MAX_PHONES, PART, PARTS, PHONE, POSITION, POSITION_VALUES, TONE } from './context';

/**
 * What no two contexts may differ in if they share a state: the CDPhM, the CDTM and the CDPM. `triphone` is the
 * traditional model of tonal phones that the paper compares them with.
 */
const FOCUSES = ['phone', 'tone', 'position', 'triphone'] as const;
export type Focus = (typeof FOCUSES)[number];

/** Asks whether a factor has one of some values. */
export interface Question {
  /** An index into FACTORS. */
  readonly factor: number;
  readonly values: readonly number[];
}

/** The trees that tie states. A link is a node's index or, if negative, the complement (~) of a tied state's. */
export interface Forest {
  /** A link for each root class and state. */
  readonly roots: Int32Array;
  /** For each node: its question, then the links for yes and for no. Links lead to later nodes only. */
  readonly nodes: Int32Array;
  readonly questions: readonly Question[];
}

export const NODE_WIDTH = 3;

/** The tied states. The first three pool all the data, and serve the root classes that training never saw. */
export interface States {
  /** A frame's width for each state. */
  readonly means: Float32Array;
  readonly variances: Float32Array;
  /** For each state and pitch stream, the probability that it has a value. */
  readonly voicing: Float32Array;
  /** Each state's self-loop probability. */
  readonly stay: Float32Array;
}

/** What each stream's log density is multiplied by. */
export interface StreamWeights {
  /** 0 for a model of pitch alone. */
  readonly spectrum: number;
  /** Log F0, its two derivatives, pitch duration and long-span pitch. */
  readonly pitch: readonly number[];
}

/** A set of three-state multi-space HMMs, one for every context. */
export interface CdmModel extends Forest, States {
  readonly focus: Focus;
  readonly phones: readonly string[];
  /** The name of each tone, from 1. Empty for a language without tones. */
  readonly tones: readonly string[];
  readonly weights: StreamWeights;
}

/** What fixes the roots of a model's trees. */
export type Inventories = Pick<CdmModel, 'focus' | 'phones' | 'tones'>;

/** Each class of contexts has one tree for each state. */
export function rootClassOf({ focus, tones }: Inventories, code: Uint8Array): number {
  switch (focus) {
    case 'phone':
      return code[PHONE];
    case 'tone':
      return code[TONE] * PARTS.length + code[PART];
    case 'position':
      return code[POSITION] * PARTS.length + code[PART];
    case 'triphone':
      return code[PHONE] * (tones.length + 1) + code[TONE];
  }
}

export function rootClassCount({ focus, phones, tones }: Inventories): number {
  return {
    phone: phones.length + 1,
    tone: (tones.length + 1) * PARTS.length,
    position: POSITION_VALUES * PARTS.length,
    triphone: (phones.length + 1) * (tones.length + 1),
  }[focus];
}

const weight = v.pipe(v.number(), v.minValue(0), v.maxValue(100));
const wholeBelow = (limit: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(limit - 1));

export const cdmSchema: v.GenericSchema<unknown, CdmModel> = v.pipe(
  v.object({
    focus: v.picklist(FOCUSES),
    phones: v.pipe(v.array(v.string()), v.maxLength(MAX_PHONES)),
    // Model files of version 1 do not name their tones: there were always five.
    tones: v.optional(v.pipe(v.array(v.string()), v.maxLength(MAX_TONES)), ['1', '2', '3', '4', '5']),
    weights: v.object({ spectrum: weight, pitch: v.pipe(v.array(weight), v.length(PITCH_STREAMS)) }),
    roots: v.instance(Int32Array),
    nodes: v.instance(Int32Array),
    questions: v.array(
      v.object({ factor: wholeBelow(FACTORS.length), values: v.array(wholeBelow(MAX_PHONES + 1)) }),
    ),
    means: v.instance(Float32Array),
    variances: v.instance(Float32Array),
    voicing: v.instance(Float32Array),
    stay: v.instance(Float32Array),
  }),
  v.check((model) => hasSoundStates(model), 'The states of the acoustic model are damaged'),
  v.check((model) => hasSoundTrees(model), 'The trees of the acoustic model are damaged'),
);

function hasSoundStates({ means, variances, voicing, stay }: States): boolean {
  const isOpenProbability = (value: number): boolean => value > 0 && value < 1;
  return (
    means.length === stay.length * FRAME_WIDTH &&
    variances.length === means.length &&
    voicing.length === stay.length * PITCH_STREAMS &&
    means.every(Number.isFinite) &&
    variances.every((variance) => variance > 0 && variance < Infinity) &&
    voicing.every(isOpenProbability) &&
    stay.every(isOpenProbability)
  );
}

function hasSoundTrees(model: CdmModel): boolean {
  const { roots, nodes, questions, stay } = model;
  const nodeCount = nodes.length / NODE_WIDTH;
  const leadsOn = (link: number, from: number): boolean =>
    link < 0 ? ~link < stay.length : link > from && link < nodeCount;
  return (
    Number.isInteger(nodeCount) &&
    roots.length === rootClassCount(model) * STATES_PER_SEGMENT &&
    roots.every((link) => leadsOn(link, -1)) &&
    nodes.every((value, at) =>
      at % NODE_WIDTH === 0
        ? value >= 0 && value < questions.length
        : leadsOn(value, Math.floor(at / NODE_WIDTH)),
    )
  );
}
