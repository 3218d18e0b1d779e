import * as v from 'valibot';
import type { Cancellation } from '../../base/cancel';
import { groupBy } from '../../base/collections';
import { sum } from '../../base/numbers';
import { countOf } from '../../base/units';
import { logProbabilities, type Network, networkSchema, trainNetwork } from '../../models/network/network';
import type { Take } from '../../prosody/take';
import type { NotEnoughEvidence } from '../judge';
import { beatsOf } from './beats';
import { type Column, writeRows } from './columns';
import { HESITATION_WIDTH, hesitationColumns } from './hesitation';
import { countBeat, emptyLexicon, type Lexicon, lexiconColumns, lexiconSchema } from './lexicon';
import { CLASS_COUNT, marksOf, PLAIN, PROMINENT, UNLABELLED } from './marks';
import { soundColumns } from './sound';
import { contextsOf, textColumns } from './text';
import { fitNorms, type Norms, normsSchema, timingColumns } from './timing';

/** Networks that vote on each beat. Each after the first also sees what those before it made of the neighbours. */
export interface ProminenceModel {
  readonly norms: Norms;
  readonly lexicon: Lexicon;
  readonly networks: readonly Network[];
}

/** How much training a model gets. */
interface Effort {
  readonly networkCount: number;
  readonly hiddenUnits: number;
  /** Each network sees about this many beats, over all its epochs. */
  readonly steps: number;
}

export const THOROUGH: Effort = { networkCount: 4, hiddenUnits: 64, steps: 400_000 };
export const QUICK: Effort = { networkCount: 1, hiddenUnits: 32, steps: 150_000 };

const MAX_EPOCHS = 60;
const LEAST_EXAMPLES = 30;
const NEIGHBOURS = [-3, -2, -1, 1, 2, 3];
/** One beat in so many is learnt without its hesitation marks, so that a model also suits files that have none. */
const HIDDEN_EVERY = 4;
const TRAINING = { rate: 0.005, keptShare: 0.7, noise: 0.4, decay: 0.003 };
/** The number of columns that `columnsOf` gives. */
const WIDTH = 135;

export const modelSchema: v.GenericSchema<unknown, ProminenceModel> = v.object({
  norms: normsSchema,
  lexicon: lexiconSchema,
  networks: v.pipe(v.array(networkSchema(WIDTH, CLASS_COUNT)), v.minLength(1)),
});

/** What does not depend on a model, which the folds share. */
const fixedParts = new WeakMap<Take, { columns: Column[]; contexts: Uint32Array }>();

/** @param takes All have marks. */
export function trainModel(
  takes: readonly Take[],
  effort: Effort,
  cancellation: Cancellation,
): ProminenceModel | NotEnoughEvidence {
  const files = [...groupBy(takes, (take) => take.path).values()];
  const ordered = files.flat();
  const classes = ordered.flatMap((take) => [...marksOf(take).classes]);
  const labelled = [...classes.keys()].filter((beat) => classes[beat] !== UNLABELLED);
  const labels = Uint8Array.from(labelled, (beat) => classes[beat]);
  const missing = whatIsMissing(labels);
  if (missing) return missing;

  const norms = fitNorms(takes.map((take) => take.speech));
  const lexicon = emptyLexicon(labelled.length);
  const rows = new Float32Array(classes.length * WIDTH);
  const firsts = [0];
  countTakes(lexicon, takes, 1);
  for (const own of files) {
    cancellation.check();
    // A new file adds nothing to the counts, so neither may a file that the networks learn from.
    countTakes(lexicon, own, -1);
    for (const take of own) {
      const first = firsts[firsts.length - 1];
      writeRows(rows, first, columnsOf({ norms, lexicon }, take));
      firsts.push(first + beatsOf(take.speech).length);
    }
    countTakes(lexicon, own, 1);
  }

  const { networkCount, hiddenUnits, steps } = effort;
  const epochs = Math.min(MAX_EPOCHS, Math.ceil(steps / labels.length));
  const networks: Network[] = [];
  const examples = {
    rows: new Float32Array(labels.length * WIDTH),
    width: WIDTH,
    labels,
    classCount: CLASS_COUNT,
  };
  for (let seed = 1; seed <= networkCount; seed++) {
    labelled.forEach((beat, at) => {
      examples.rows.set(rows.subarray(beat * WIDTH, (beat + 1) * WIDTH), at * WIDTH);
      const hesitation = at * WIDTH + NEIGHBOURS.length;
      if ((at + seed) % HIDDEN_EVERY === 0) examples.rows.fill(0, hesitation, hesitation + HESITATION_WIDTH);
    });
    networks.push(trainNetwork(examples, { ...TRAINING, hiddenUnits, epochs, seed }, cancellation));
    if (seed > 1 || networkCount === 1) continue;
    ordered.forEach((_, at) => {
      const own = rows.subarray(firsts[at] * WIDTH, firsts[at + 1] * WIDTH);
      noteNeighbours(own, sharesBy(networks[0], own));
    });
  }
  return { norms, lexicon, networks };
}

/** For each beat of a take, the probability of each class. Reads no prominence label. */
export function classShares(model: ProminenceModel, take: Take): Float32Array {
  const rows = new Float32Array(beatsOf(take.speech).length * WIDTH);
  writeRows(rows, 0, columnsOf(model, take));
  const [first, ...later] = model.networks;
  const shares = sharesBy(first, rows);
  noteNeighbours(rows, shares);
  const votes = [shares, ...later.map((network) => sharesBy(network, rows))];
  return shares.map((_, at) => sum(votes.map((vote) => vote[at])) / votes.length);
}

/** The probability that at least one of some beats is prominent. */
export function anyProminent(shares: Float32Array, beats: readonly number[]): number {
  return 1 - beats.reduce((none, beat) => none * (1 - shares[beat * CLASS_COUNT + PROMINENT]), 1);
}

function columnsOf({ norms, lexicon }: Omit<ProminenceModel, 'networks'>, take: Take): Column[] {
  const { columns, contexts } = fixedPartsOf(take);
  const unknown = new Float32Array(beatsOf(take.speech).length).fill(NaN);
  return [
    ...NEIGHBOURS.map(() => unknown),
    ...hesitationColumns(take),
    ...columns,
    ...timingColumns(norms, take.speech),
    ...lexiconColumns(lexicon, contexts),
  ];
}

function fixedPartsOf(take: Take): { columns: Column[]; contexts: Uint32Array } {
  const parts = fixedParts.get(take) ?? {
    columns: [...soundColumns(take), ...textColumns(take.speech)],
    contexts: contextsOf(take.speech),
  };
  fixedParts.set(take, parts);
  return parts;
}

function sharesBy(network: Network, rows: Float32Array): Float32Array {
  return logProbabilities(network, rows).map(Math.exp);
}

/** Prominences alternate: the first columns of each row get the neighbours' probabilities of being prominent. */
function noteNeighbours(rows: Float32Array, shares: Float32Array): void {
  for (let beat = 0; beat * WIDTH < rows.length; beat++) {
    NEIGHBOURS.forEach(
      (step, at) => (rows[beat * WIDTH + at] = shares[(beat + step) * CLASS_COUNT + PROMINENT] ?? NaN),
    );
  }
}

function countTakes(lexicon: Lexicon, takes: readonly Take[], weight: number): void {
  for (const take of takes) {
    const { contexts } = fixedPartsOf(take);
    marksOf(take).classes.forEach((given, beat) => {
      if (given !== UNLABELLED) countBeat(lexicon, contexts, beat, given === PROMINENT, weight);
    });
  }
}

function whatIsMissing(labels: Uint8Array): NotEnoughEvidence | undefined {
  const [prominent, plain] = [PROMINENT, PLAIN].map(
    (wanted) => labels.filter((given) => given === wanted).length,
  );
  if (Math.min(prominent, plain) >= LEAST_EXAMPLES) return undefined;
  const advice =
    prominent === 0 ? ' (tiers.prominence and labels.prominent in intona.json say what marks one)' : '';
  return {
    missing: `${LEAST_EXAMPLES} prominent and ${LEAST_EXAMPLES} plain syllables are needed to learn from, and there are ${countOf(prominent, 'prominent one')} and ${countOf(plain, 'plain one')}${advice}`,
  };
}
