// One tier's model: kernel ridge regression on the sound and the place, combined with the other sources of evidence.
import * as v from 'valibot';
import { tally } from '../../base/collections';
import { argMax, sum } from '../../base/numbers';
import type { Stored } from '../../base/stored';
import { overlapping, type TimeRange } from '../../base/units';
import { codeOf } from '../../melody/code';
import { fitKernelRidge, kernelRidgeSchema, kernelScores } from '../../models/classifiers/kernel-ridge';
import { type Embedding, embeddingSchema } from '../../models/embedding/model';
import type { Take } from '../../prosody/take';
import { combine, type Combiner, combinerSchema, fitCombiner } from '../combiner';
import { type Features, withoutSources } from '../features';
import type { Contour } from './contour';
import { vectorsOf } from './embedding';
import { layoutOf, measure, type Measures, rowsIn, soundingRange, withNeighbours } from './features';
import { lettersOf } from './tiers';

export interface Observation extends TimeRange {
  readonly measures: Measures;
  /** The melody code of the place. */
  readonly code: string;
  /** Each class's log probability by a CDM that never heard the place, where there are phones. */
  cdm?: readonly number[];
  /** The words there and on each side. A model never judges by labels that it saw on the same wording. */
  readonly wording: string;
  /** Classes; -1 for a rare label or an unread one, and the number of classes where there is no neighbour. */
  readonly given: number;
  readonly previous: number;
  readonly next: number;
}

export type Recogniser = Stored<typeof recogniserSchema>;

/** How often each class was seen: in all, and by the class of each neighbour. */
type Counts = Recogniser['counts'];

const numbers = v.array(v.pipe(v.number(), v.finite()));
export const recogniserSchema = v.object({
  layout: v.array(v.tuple([v.string(), v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(1000))])),
  ridge: kernelRidgeSchema,
  /** A second ridge, on the melody embeddings. Absent where they add nothing. */
  melody: v.optional(v.object({ embedding: embeddingSchema, ridge: kernelRidgeSchema })),
  /** The group of each wording that it learnt from. */
  wordings: v.map(v.string(), v.number()),
  counts: v.object({ all: numbers, previous: v.array(numbers), next: v.array(numbers) }),
  combiner: combinerSchema,
});

const WORDING_GROUPS = 10;
/** With a wording that is commoner than this, nothing would be left to learn from. Nor can it tell labels apart. */
const MOST_WORDING_SHARE = 2 / 3;
/** A tune is told apart by its first and last word more than by its course in time, and the other two survive creak. */
const EMPHASES: Partial<Record<string, number>> = { words: 1.6, shape: 1.6, vowelLoudness: 2 };
const EMBEDDING_LANDMARKS = 48;
const COMBINER_SITES = 600;
/** A neighbour's class must be seen this often to count for half. */
const SMOOTHING = 20;

/** @param given The class of each place. */
export function observe(
  take: Take,
  contour: Contour,
  places: readonly TimeRange[],
  given: readonly number[],
  classCount: number,
): Observation[] {
  const slopes = places.map((place) => contour.slopes(soundingRange(place)));
  return withNeighbours(places).map((place, at) => ({
    start: place.start,
    end: place.end,
    measures: measure(take, contour, place, slopes[at]),
    code: codeOf(slopes[at]),
    wording: wordingAt(take, place),
    given: given[at],
    previous: place.previous ? given[at - 1] : classCount,
    next: place.next ? given[at + 1] : classCount,
  }));
}

function wordingAt({ speech: { words, phones } }: Take, place: TimeRange): string {
  const { start, end } = soundingRange(place);
  const near = { start: start - 0.02, end: end + 0.02 };
  const texts =
    words.length > 0
      ? overlapping(words, near).map(({ text }) => text)
      : overlapping(phones, near).map(({ base }) => base);
  return lettersOf(texts.join(''));
}

/** With the recogniser, each observation's class as the sound of other wordings alone predicts it. */
export function fitRecogniser(
  observations: readonly Observation[],
  classCount: number,
  embedding?: Embedding,
): { recogniser: Recogniser; predicted: number[] } {
  const layout = layoutOf(observations[0].measures);
  const rows = rowsIn(
    layout,
    observations.map(({ measures }) => measures),
  );
  const labels = Uint8Array.from(observations, ({ given }) => given);
  const wordings = groupWordings(observations);
  const groups = observations.map(
    ({ wording }, at) => wordings.get(wording) ?? Math.floor((at * WORDING_GROUPS) / observations.length),
  );
  const { model: ridge, scores } = fitKernelRidge(
    { rows, width: rows.length / labels.length, labels, classCount },
    layout.flatMap(([name, length]) => Array<number>(length).fill(EMPHASES[name] ?? 1)),
    groups,
    WORDING_GROUPS,
  );
  const melody =
    embedding &&
    fitKernelRidge(
      {
        rows: vectorsOf(
          embedding,
          observations.map(({ code }) => code),
        ),
        width: embedding.dimensions,
        labels,
        classCount,
      },
      Array<number>(embedding.dimensions).fill(1),
      groups,
      WORDING_GROUPS,
      EMBEDDING_LANDMARKS,
    );

  const countsOf = (some: readonly Observation[]): number[] => {
    const uses = tally(some.map(({ given }) => given));
    return Array.from({ length: classCount }, (_, label) => uses.get(label) ?? 0);
  };
  const bySide = (side: 'previous' | 'next'): number[][] =>
    Array.from({ length: classCount + 1 }, (_, label) =>
      countsOf(observations.filter((own) => own[side] === label)),
    );
  const counts = { all: countsOf(observations), previous: bySide('previous'), next: bySide('next') };

  const step = Math.ceil(observations.length / COMBINER_SITES);
  const given = observations.map((own, at) => (at % step === 0 ? own.given : -1));
  const features = evidenceOf(counts, observations, scores, melody?.scores, true);
  const combinerOf = (sets: string[][]): Combiner =>
    fitCombiner([{ features, given }], {
      candidates: classCount,
      optional: ['cdm', 'neighbours', 'embedding'],
      sets,
      priors: {
        sound: { score: { mean: 8, deviation: 3 } },
        embedding: { score: { mean: 0, deviation: 1 } },
      },
      deviation: 0.3,
      errorRate: 0.02,
    });
  // A source that knows nothing new gets a weight below 0 by chance, which would only add noise.
  const isMelodyOfUse = melody && (combinerOf([['embedding']]).at(0)?.embedding?.score ?? 0) > 0;
  const base = isMelodyOfUse ? ['embedding'] : [];
  const combiner = combinerOf([
    ['cdm', 'neighbours', ...base],
    ['neighbours', ...base],
    ...(isMelodyOfUse ? [base] : []),
    [],
  ]);
  const predicted = observations.map((_, at) =>
    argMax(scores.subarray(at * classCount, (at + 1) * classCount)),
  );
  return {
    recogniser: {
      layout,
      ridge,
      melody: isMelodyOfUse ? { embedding, ridge: melody.model } : undefined,
      wordings,
      counts,
      combiner,
    },
    predicted,
  };
}

/**
 * Each observation's posterior: `unaided` by the sound of other wordings alone, and `aided` also by how the same words
 * sound elsewhere, by the neighbouring labels and by the CDM, which knows both.
 */
export function recognise(
  { layout, ridge, melody, wordings, counts, combiner }: Recogniser,
  observations: readonly Observation[],
  without: readonly string[] = [],
): Record<'unaided' | 'aided', number[][]> {
  const rows = rowsIn(
    layout,
    observations.map(({ measures }) => measures),
  );
  const groups = observations.map(({ wording }) => wordings.get(wording) ?? -1);
  const { heldOut, whole } = kernelScores(ridge, rows, groups);
  const byMelody =
    melody &&
    kernelScores(
      melody.ridge,
      vectorsOf(
        melody.embedding,
        observations.map(({ code }) => code),
      ),
      groups,
    );
  const posteriors = (evidence: Features): number[][] =>
    combine(combiner, withoutSources(evidence, without), observations.length, counts.all.length);
  const evidence = evidenceOf(
    counts,
    observations,
    heldOut.map((score, at) => (score + whole[at]) / 2),
    byMelody?.heldOut,
    false,
  );
  return {
    unaided: posteriors({ sound: { ...evidence.sound, score: heldOut }, embedding: evidence.embedding }),
    aided: posteriors(evidence),
  };
}

/** @param isCounted Whether the observations are among the counts, where each is left out of its own. */
function evidenceOf(
  counts: Counts,
  observations: readonly Observation[],
  scores: Float32Array,
  melodyScores: Float32Array | undefined,
  isCounted: boolean,
): Features {
  const total = sum(counts.all);
  const shares = counts.all.map((count) => (count + 1) / (total + counts.all.length));
  const logShares = shares.map(Math.log);
  const [share, previous, next, cdm] = [0, 0, 0, NaN].map((value) =>
    new Float32Array(scores.length).fill(value),
  );
  observations.forEach((own, site) => {
    share.set(logShares, site * shares.length);
    if (own.cdm) cdm.set(own.cdm, site * shares.length);
    for (const [seen, column] of [
      [counts.previous[own.previous], previous],
      [counts.next[own.next], next],
    ] as const) {
      const seenCount = seen ? sum(seen) - Number(isCounted) : 0;
      for (let label = 0; seenCount > 0 && label < shares.length; label++) {
        const count = seen[label] - Number(isCounted && label === own.given);
        column[site * shares.length + label] = Math.log(
          (count / shares[label] + SMOOTHING) / (seenCount + SMOOTHING),
        );
      }
    }
  });
  return {
    sound: { score: scores, share },
    embedding: melodyScores && { score: melodyScores },
    neighbours: { previous, next },
    cdm: { score: cdm },
  };
}

/** Deals wordings into groups of about one size, the commonest first. */
function groupWordings(observations: readonly Observation[]): Map<string, number> {
  const sizes = new Array<number>(WORDING_GROUPS).fill(0);
  const groups = new Map<string, number>();
  for (const [wording, count] of [...tally(observations.map((own) => own.wording))].sort(
    ([, a], [, b]) => b - a,
  )) {
    if (wording === '' || count > MOST_WORDING_SHARE * observations.length) continue;
    const smallest = sizes.indexOf(Math.min(...sizes));
    groups.set(wording, smallest);
    sizes[smallest] += count;
  }
  return groups;
}
