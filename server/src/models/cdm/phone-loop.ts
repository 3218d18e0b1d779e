// The first pass's search network (3.2.2): a loop of tonal tri-phones, with a bigram over toneless phones. Tones have
// no prior, so that both passes tell them apart by sound alone.
import { getOrAdd, tally } from '../../base/collections';
import { sum } from '../../base/numbers';
import { type Context, PAUSE_PHONE, type Utterance } from './context';
import type { CdmModel } from './model';
import { Scorer } from './scorer';

/** The bigram's weight against frames of 44 dimensions that are taken for independent. */
const LANGUAGE_WEIGHT = 5.5;
/** The count of a pair of phones that may meet between syllables, but never did. */
const UNSEEN_PAIR_COUNT = 0.5;

export type TonalPhone = Pick<Context, 'phone' | 'tone' | 'part'>;

export interface Arc {
  readonly node: number;
  readonly score: number;
}

/** Nodes are one tied state of one tonal phone. An onset leads to its phone's middle, and that to each offset. */
export interface Node {
  readonly phone: TonalPhone;
  readonly state: number;
  readonly tied: number;
  readonly arcs: Arc[];
}

export interface PhoneLoop {
  readonly nodes: readonly Node[];
  readonly starts: readonly Arc[];
}

/** @param training The utterances that the tri-phone model was trained on. */
export function buildPhoneLoop(model: CdmModel, training: readonly Utterance[]): PhoneLoop {
  const contexts = training.flatMap(({ segments }) => segments);
  const phones = new Map(
    contexts.map(({ phone, tone, part }) => [`${phone} ${tone}`, { phone, tone, part }]),
  );
  const pairs = tally(contexts.map(({ leftPhone, phone }) => `${leftPhone} ${phone}`));
  const initials = new Set(contexts.filter(({ part }) => part === 'initial').map(({ phone }) => phone));
  const openers = new Set(
    contexts.filter(({ leftPhone }) => !initials.has(leftPhone)).map(({ phone }) => phone),
  );

  const nodes: Node[] = [];
  const nodeIndices = new Map<string, number>();
  const { tying } = Scorer.of(model);
  const nodeOf = (phone: TonalPhone, state: number, neighbour = PAUSE_PHONE): number => {
    const context = {
      ...phone,
      leftPhone: neighbour,
      rightPhone: neighbour,
      leftTone: 0,
      rightTone: 0,
      position: 0,
    };
    const tied = tying.stateOf(tying.coder.encode(context), state);
    return getOrAdd(nodeIndices, `${phone.phone} ${phone.tone} ${state} ${tied}`, () => {
      const node = nodes.push({ phone, state, tied, arcs: [] }) - 1;
      if (state === 0) nodes[node].arcs.push({ node: nodeOf(phone, 1), score: 0 });
      if (state === 2) nodes[nodeOf(phone, 1)].arcs.push({ node, score: 0 });
      return node;
    });
  };

  const toneless = [...new Set(contexts.map(({ phone }) => phone))];
  const arcsAfter = (before: string): (Arc & { next: string })[] => {
    const countOf = (next: string): number =>
      pairs.get(`${before} ${next}`) ?? (!initials.has(before) && openers.has(next) ? UNSEEN_PAIR_COUNT : 0);
    const total = sum(toneless.map(countOf));
    return [...phones.values()]
      .filter(({ phone }) => countOf(phone) > 0)
      .map((phone) => ({
        next: phone.phone,
        node: nodeOf(phone, 0, before),
        score: LANGUAGE_WEIGHT * Math.log(countOf(phone.phone) / total),
      }));
  };
  const following = new Map<string, ReturnType<typeof arcsAfter>>();
  for (const phone of phones.values()) {
    for (const arc of getOrAdd(following, phone.phone, () => arcsAfter(phone.phone))) {
      nodes[nodeOf(phone, 2, arc.next)].arcs.push(arc);
    }
  }
  return { nodes, starts: arcsAfter(PAUSE_PHONE) };
}
