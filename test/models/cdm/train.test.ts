import * as v from 'valibot';
import { expect, test } from 'vitest';
import { Cancellation, Cancelled } from '../../../server/src/base/cancel';
import {
  OCCUPANCY_AT,
  PRESENT_COUNTS_AT,
  SQUARES_AT,
} from '../../../server/src/kernels/assembly/shared/cdm-layout';
import { POSITIONS } from '../../../server/src/models/cdm/context';
import { factorImportance, leafCount, stylisedPitch } from '../../../server/src/models/cdm/inspect';
import { bestPath } from '../../../server/src/models/cdm/lattice';
import { cdmSchema } from '../../../server/src/models/cdm/model';
import { rescore } from '../../../server/src/models/cdm/rescore';
import { Scorer } from '../../../server/src/models/cdm/scorer';
import { Splitter } from '../../../server/src/models/cdm/splitter';
import { Statistics } from '../../../server/src/models/cdm/statistics';
import { trainModels } from '../../../server/src/models/cdm/train';
import { RECIPE, toyCorpus, toyUtterance, train } from './support';

const corpus = toyCorpus(80);
const pitchOnly = { weights: { spectrum: 0, pitch: [1, 1, 1, 1, 1] } };

test.each(['baum-welch', 'viterbi'] as const)('each pass of %s training raises the likelihood', (method) => {
  const likelihoods = [];
  train(corpus, { method, passes: [5], slackFrames: 2 }, (value) => likelihoods.push(value));
  expect(likelihoods).toHaveLength(5);
  likelihoods.slice(1).forEach((value, pass) => expect(value).toBeGreaterThan(likelihoods[pass]));
});

test.each(['phone', 'tone', 'position'] as const)(
  'no state is shared across the values of the focus, %s',
  (focus) => {
    const model = train(corpus, { focus });
    const owners = new Map();
    for (const segment of corpus.flatMap(({ segments }) => segments)) {
      for (const tied of Scorer.of(model).tying.statesOf(segment)) {
        expect(owners.get(tied) ?? segment[focus]).toBe(segment[focus]);
        owners.set(tied, segment[focus]);
      }
    }
    expect([owners.size, leafCount(model)]).toEqual([RECIPE.leafBudget, RECIPE.leafBudget]);
  },
);

test('description length stops a tree before a generous budget does', () => {
  const [free, stopped] = [0, 1].map((mdlFactor) =>
    leafCount(train(corpus, { leafBudget: 10_000, mdlFactor })),
  );
  expect(stopped).toBeLessThan(free / 2);
});

test("a split's gain is that of HTS's node score", () => {
  const statistics = new Statistics(corpus, true, 0, new Cancellation());
  statistics.startFlat();
  const segments = corpus.flatMap((utterance) => utterance.segments);
  const question = { factor: 0, values: [1, 3] };
  const values = [Uint8Array.from(segments, ({ tone }) => tone)];
  const floors = new Float64Array(48).fill(0.01);
  const splitter = new Splitter(statistics, { ...RECIPE, values, questions: [[question]], floors });
  const group = { state: 1, segments: Int32Array.from(segments.keys()) };

  const score = (members) => {
    const pool = statistics.pool(members);
    const all = pool[OCCUPANCY_AT];
    const gaussian = (at, count) =>
      -0.5 *
      count *
      (1 + Math.log(2 * Math.PI * Math.max(0.01, pool[SQUARES_AT + at] / count - (pool[at] / count) ** 2)));
    let total = 0;
    for (let at = 0; at < 39; at++) total += RECIPE.weights.spectrum * gaussian(at, all);
    RECIPE.weights.pitch.forEach((weight, stream) => {
      const voiced = pool[PRESENT_COUNTS_AT + stream];
      const spaces = voiced * Math.log(voiced / all) + (all - voiced) * Math.log(1 - voiced / all);
      total += weight * (spaces + gaussian(40 + stream, voiced));
    });
    return total;
  };
  const [yes, no] = splitter.divide(group, question);
  expect(splitter.bestSplit(group, [0]).gain).toBeCloseTo(score(yes) + score(no) - score(group), 0);
});

test("nothing of a left-out utterance reaches a subset's model", () => {
  const subset = [...corpus.keys()].slice(20);
  const relabelled = corpus.map((utterance, index) => ({
    ...utterance,
    segments: utterance.segments.map((segment) =>
      index < 20 ? { ...segment, tone: 3, phone: 'x' } : segment,
    ),
  }));
  const subsets = [[...corpus.keys()].slice(0, 60), subset];
  const [, beside] = trainModels(relabelled, subsets, { ...RECIPE, passes: [1, 1] }, new Cancellation());
  expect(beside).toEqual(train(corpus.slice(20), { passes: [1, 1] }));
});

test.each([{}, pitchOnly])('rescoring recognises the tones of unseen toy speech (%#)', (changes) => {
  const model = train(corpus, changes);
  const { sound, segments } = toyUtterance(999, 40);
  const syllables = Array.from({ length: 40 }, (_, index) => ({
    segments: segments
      .slice(2 * index, 2 * index + 2)
      .map((segment) => ({ ...segment, tone: 0, position: 0 })),
    tones: [1, 2, 3, 4, 5],
    positions: POSITIONS,
    endsRun: false,
  }));
  const tones = bestPath(rescore(model, sound, syllables, 1)).map(({ tone }) => tone);
  expect(tones).toEqual(segments.filter(({ part }) => part === 'final').map(({ tone }) => tone));
});

test('the factor that shaped the data ranks first, and the stylised F0 shows its effect', () => {
  const model = train(corpus, { ...pitchOnly, mdlFactor: 1 });
  const [[first]] = [...factorImportance(model, 1, 2)].sort((a, b) => b[1] - a[1]);
  expect(first).toBe('SP');

  const final = { ...corpus[0].segments[1], tone: 1 };
  expect(stylisedPitch(model, { ...final, position: 3 })[2].pitch).toBeCloseTo(1, 1);
  expect(stylisedPitch(model, { ...final, position: 5 })[2].pitch).toBeCloseTo(0.4, 1);
  expect(stylisedPitch(model, { ...corpus[0].segments[0] })[1].voicing).toBeLessThan(0.1);
});

test('a phone that training never saw still has a finite score', () => {
  const { sound, segments } = corpus[0];
  const strange = { ...segments[0], phone: 'ʘ', to: segments[0].from + 1 };
  const [score] = Scorer.of(train(corpus, { focus: 'phone' })).scoreAlternatives(sound, strange, [strange]);
  expect(Number.isFinite(score)).toBe(true);
});

test('the schema passes a trained model and refuses damaged ones', () => {
  const model = train(corpus);
  const withValue = (name, at, value) => ({ ...model, [name]: model[name].with(at, value) });
  expect(v.is(cdmSchema, model)).toBe(true);
  for (const damaged of [
    withValue('nodes', 1, 0),
    withValue('nodes', 0, 9999),
    withValue('roots', 0, -9999),
    withValue('variances', 5, 0),
    withValue('means', 5, NaN),
    { ...model, stay: model.stay.slice(1) },
  ]) {
    expect(v.is(cdmSchema, damaged)).toBe(false);
  }
});

test('training stops when it is cancelled', () => {
  const cancellation = new Cancellation();
  const run = () =>
    trainModels(corpus, [[...corpus.keys()]], RECIPE, cancellation, () => cancellation.cancel());
  expect(run).toThrow(Cancelled);
});
