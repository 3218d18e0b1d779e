import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  assessStretches,
  planFolds,
  splitIntoFolds,
  stretchesOf,
} from '../../server/src/judges/cross-fitting';
import { sliceTake } from '../../server/src/judges/stretches';
import { synthesiseCorpus } from '../../server/src/synthesis/example';
import { takeOf } from '../support/breaks';

const takesOf = (options) =>
  synthesiseCorpus({ speakers: 1, ...options }).map((file) =>
    takeOf(file.grid(), { path: `${file.stem}.TextGrid` }),
  );
const [long] = takesOf({ files: 1, minDurationSec: 200 });
const sentences = takesOf({ files: 20 });
const endsOf = (takes) => takes.flatMap(({ speech }) => speech.syllables.map(({ end }) => end));
const junctures = (part, fold) => endsOf([part]).map((end) => ({ start: end, end, fold }));

test('files stay whole, and a copy shares the fold of its original', () => {
  const copy = { ...sentences[3], path: `backup/${sentences[3].path}` };
  const folds = splitIntoFolds([...sentences, copy]);
  expect(new Set(folds.flat())).toEqual(new Set([...sentences, copy]));
  expect(folds.find((fold) => fold.includes(copy))).toContain(sentences[3]);
});

test('one long recording fills every fold, and each label is judged once, by the fold that held it out', () => {
  const plan = planFolds([long]);
  const folds = splitIntoFolds([long], plan).map(endsOf);
  const assessed = assessStretches(plan, long, junctures);
  expect(assessed.map(({ end }) => end)).toEqual(endsOf([long]));
  folds.forEach((ends, fold) => {
    expect(ends.length).toBeGreaterThan(assessed.length / 8);
    expect(assessed.filter((own) => own.fold === fold).map(({ end }) => end)).toEqual(ends);
  });
});

test('a range of time is assessed as it is in the whole recording', () => {
  const plan = planFolds([long]);
  const withContext = (part, fold) => junctures(part, fold).map((own) => ({ ...own, stretch: part.stretch }));
  const near = stretchesOf(plan, long).filter(({ start, end }) => start <= 101 && end >= 100);
  const some = assessStretches(plan, long, withContext, near);
  expect(some.length).toBeLessThan(long.speech.syllables.length / 5);
  expect(some.filter(({ end }) => end > 99 && end < 102)).not.toEqual([]);
  expect(assessStretches(plan, long, withContext)).toEqual(expect.arrayContaining(some));
});

test('a slice keeps each syllable with its own word and phones', () => {
  const unitsOf = ({ speech: { syllables, words, phones } }) =>
    syllables.map((own) => [
      own.start,
      words[own.word].text,
      phones.slice(own.phones.from, own.phones.to).map(({ label }) => label),
    ]);
  fc.assert(
    fc.property(fc.double({ min: -1, max: 7, noNaN: true }), (cut) => {
      const halves = [
        { start: -Infinity, end: cut },
        { start: cut, end: Infinity },
      ];
      expect(halves.flatMap((range) => unitsOf(sliceTake(sentences[0], range)))).toEqual(
        unitsOf(sentences[0]),
      );
    }),
    { seed: 1 },
  );
});
