import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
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

describe('whatever tier is named for the breaks', () => {
  const words = ['0 0.3 "宠"', '0.3 0.6 "物2"', '0.6 0.9 "很1"', '0.9 1.2 "乖4。"'];
  const phones = ['ch ong3', 'w u4', 'h en3', 'g uai1'].flatMap((syllable, at) =>
    syllable
      .split(' ')
      .map((phone, half) => `${(6 * at + 3 * half) / 20} ${(6 * at + 3 * half + 3) / 20} "${phone}"`),
  );

  test.each([
    ['Word', { breaks: 'Word' }],
    ['Word', { breaks: 'Phon' }],
    ['Word', { breaks: 'Word', words: 'Word' }],
    ['mine', { breaks: 'mine' }],
    ['breaks', {}],
  ])('a fix changes only the mark on "%s", with %j', (name, tiers) => {
    const take = takeOf(grid({ Phon: phones, [name]: words }), { config: { tiers } });
    expect(breaksOf(take)).toEqual(['0', '2', '1', '4']);
    expect(labelsOf(fixed(take, 0, '1'), 1)).toEqual(['宠1', '物2', '很1', '乖4。']);
    expect(labelsOf(fixed(take, 1, '0'), 1)).toEqual(['宠', '物', '很1', '乖4。']);
  });

  test.each(['Word', 'copy'])('of two copies, the breaks are those of the words tier "%s"', (name) => {
    const take = takeOf(grid({ Phon: phones, Word: words, copy: words }), {
      config: { tiers: { words: name } },
    });
    const tiers = [take.speech.syllables[1].breakSource, ...changesFor(take, 1, '1')].map(({ tier }) => tier);
    expect(tiers.map((tier) => take.grid.tiers[tier].name)).toEqual([name, name]);
  });

  test('a remark beside a mark stays', () => {
    const take = takeOf(grid({ Phon: phones, breaks: ['0.6 "2 breath?"', '1.2 "4"'] }));
    expect(labelsOf(fixed(take, 1, '3'), 1)).toEqual(['3 breath?', '4']);
  });
});
