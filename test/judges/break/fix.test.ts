import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyEdits } from '../../../server/src/base/span';
import { changesFor } from '../../../server/src/judges/break/fix';
import { editGrid } from '../../../server/src/textgrid/edit';
import { breaksOf, FORMS, gridInForm, takeOf } from '../../support/breaks';
import { grid, rowsOf } from '../../support/grids';

const fixed = (take, index, label) =>
  takeOf(applyEdits(take.grid.text, editGrid(take.grid, changesFor(take, index, label))));
const labelsOf = (take, tier) => take.grid.tiers[tier].labels;

const SPOKEN = ['你ni3', '好hao3', '中zhong1', '国guo2', '人ren2', '说shuo1', '话hua4', '快kuai4'];
const sentences = fc
  .array(fc.record({ level: fc.constantFrom(0, 0, 1, 2, 3), hasPause: fc.boolean() }), {
    minLength: 8,
    maxLength: 8,
  })
  .map((own) =>
    own.map(({ level, hasPause }, index) => ({
      character: SPOKEN[index][0],
      pinyin: SPOKEN[index].slice(1),
      start: index / 4,
      end: index / 4 + (hasPause && index < 7 ? 0.125 : 0.25),
      // Digits after every character would be tones.
      level: index === 7 ? 3 : index <= 1 ? 0 : level,
    })),
  );

test.each(FORMS)('a fix in the form "%s" sets one break and leaves the others and the text', (form) => {
  fc.assert(
    fc.property(
      sentences,
      fc.integer({ min: 1, max: 6 }),
      fc.integer({ min: 0, max: 3 }),
      (syllables, index, level) => {
        const take = takeOf(gridInForm(syllables, form));
        expect(breaksOf(take)).toEqual(syllables.map((own) => String(own.level)));
        fc.pre(syllables[index].level !== level);
        const after = fixed(take, index, String(level));
        expect(breaksOf(after)).toEqual(breaksOf(take).with(index, String(level)));
        expect(after.speech.syllables.map(({ text }) => text)).toEqual(
          SPOKEN.map(([character]) => character),
        );
        if (form === 'intervals' || form === '#words') return;
        const wanted = takeOf(gridInForm(syllables.with(index, { ...syllables[index], level }), form));
        expect(after.grid.tiers.map(rowsOf)).toEqual(wanted.grid.tiers.map(rowsOf));
      },
    ),
    { numRuns: 40 },
  );
});

test('a digit goes before the punctuation, and after erhua', () => {
  const take = takeOf(
    grid({
      pinyin: ['0 1 "zher4"', '1 2 "hao3"', '2 3 "ma5"'],
      Word: ['0 1 "这儿"', '1 2 "好，"', '2 3 "吗4？"'],
    }),
  );
  expect(labelsOf(fixed(fixed(take, 0, '1'), 1, '3'), 1)).toEqual(['这儿1', '好3，', '吗4？']);
});

const ENGLISH = {
  words: ['0 1 "see"', '1 2 "the"', '2 3 "sea"'],
  phones: ['0 0.5 "S"', '0.5 1 "IY1"', '1 1.5 "DH"', '1.5 2 "AH0"', '2 2.5 "S"', '2.5 3 "IY1"'],
};

test('ToBI keeps an index at the end of every word', () => {
  const take = takeOf(grid({ ...ENGLISH, breaks: ['1 "1"', '2 "3"', '3 "4"'] }));
  expect(labelsOf(fixed(take, 1, '0'), 2)).toEqual(['1', '0', '4']);
});

test('an English phrase is cut between its words', () => {
  const take = takeOf(grid({ ...ENGLISH, phrases: ['0 3 "see the sea"'] }));
  expect(labelsOf(fixed(take, 0, '2'), 2)).toEqual(['see', 'the sea']);
});
