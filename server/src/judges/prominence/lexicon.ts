import * as v from 'valibot';
import type { Features } from '../features';
import { CONTEXT_COUNT } from './text';

/** Each context counts as this many more beats of the usual prominence. */
const PRIOR_COUNT = 3;
const USUAL_SHARE = 0.2;
const NAMES = Array.from({ length: CONTEXT_COUNT }, (_, kind) => `context+${kind}`);
/** Slots for each beat. Most contexts recur, so the table stays about half empty. */
const SLOTS_PER_BEAT = 8;

/** How often each context occurs and how often it is prominent: a hash table of pairs, which holds no text. */
export type Lexicon = Uint32Array;

export const lexiconSchema: v.GenericSchema<unknown, Lexicon> = v.pipe(
  v.instance(Uint32Array),
  v.check(
    (pairs) =>
      pairs.length > 0 &&
      pairs.length % 2 === 0 &&
      pairs.every((count, at) => at % 2 === 0 || count <= pairs[at - 1]),
    'The counts of words are damaged',
  ),
);

export function emptyLexicon(beatCount: number): Lexicon {
  return new Uint32Array(2 * (SLOTS_PER_BEAT * beatCount + 1));
}

/** Counts a beat in, or with a `weight` of -1 out again. */
export function countBeat(
  lexicon: Lexicon,
  contexts: Uint32Array,
  beat: number,
  isProminent: boolean,
  weight: number,
): void {
  for (let kind = 0; kind < CONTEXT_COUNT; kind++) {
    const slot = slotOf(lexicon, contexts[beat * CONTEXT_COUNT + kind]);
    lexicon[slot] += weight;
    if (isProminent) lexicon[slot + 1] += weight;
  }
}

/** For each kind of context, the log odds of prominence in it and the log of its count. */
export function lexiconFeatures(lexicon: Lexicon, contexts: Uint32Array): Features {
  const [odds, counts]: Record<string, number[]>[] = [{}, {}];
  NAMES.forEach((name, kind) => {
    [odds[name], counts[name]] = [[], []];
    for (let at = kind; at < contexts.length; at += CONTEXT_COUNT) {
      const slot = slotOf(lexicon, contexts[at]);
      const [count, prominent] = [lexicon[slot], lexicon[slot + 1]];
      odds[name].push(
        Math.log(
          (prominent + PRIOR_COUNT * USUAL_SHARE) / (count - prominent + PRIOR_COUNT * (1 - USUAL_SHARE)),
        ),
      );
      counts[name].push(Math.log1p(count));
    }
  });
  return { odds, counts };
}

function slotOf(lexicon: Lexicon, context: number): number {
  return 2 * (context % (lexicon.length / 2));
}
