import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Inventory, summariseGrid } from '../../server/src/corpus/inventory';
import { slipBetween } from '../../server/src/corpus/near-duplicates';
import { rareLabel } from '../../server/src/rules/corpus/rare-label';
import { tierMissing } from '../../server/src/rules/corpus/tier-missing';
import { tierNameVariant } from '../../server/src/rules/corpus/tier-name-variant';
import { readGrid } from '../../server/src/textgrid/read';
import { checkRule } from '../support/check-rule';
import { grid, unmark } from '../support/grids';
import { intervals } from './support';

const summaryOf = (marked: string) => summariseGrid(readGrid(unmark(marked).text));

/** Checks one grid among twenty copies of another. The inventory must point to it if anything is found. */
function checkAmong(rule, usual: string, marked: string, expected = {}) {
  const inventory = new Inventory();
  for (let copy = 0; copy < 20; copy++) inventory.set(`usual ${copy}`, summaryOf(usual));
  inventory.set('odd', summaryOf(marked));
  const problems = checkRule(rule, marked, { ...expected, context: { inventory } });
  if (problems.length > 0) expect(inventory.outliers()).toEqual(['odd']);
}

describe('rare-label', () => {
  const on =
    (name: string) =>
    (...labels: string[]) =>
      grid({ [name]: intervals(...labels) });
  const [focus, phones, words] = ['focus', 'phones', 'words'].map(on);

  test('finds slips in a closed set', () =>
    checkAmong(
      rareLabel,
      focus('F1', 'F2', 'narrow', 'N+F'),
      focus('⟦narow⟧', '⟦f1⟧', '⟦N++F⟧', 'F3', 'given'),
      {
        messages: ['"narow" is used once in the corpus, and "narrow" 20 times', /"F1"/, /"N\+F"/],
        fixed: focus('narrow', 'F1', 'N+F', 'F3', 'given'),
      },
    ));

  test('passes a kind of slip that tells common labels apart', () =>
    checkAmong(rareLabel, phones('s', 'S', 'z', 'a'), phones('Z')));

  test('passes rare phones, words and marks of doubt', () => {
    checkAmong(rareLabel, phones('n', 'aang'), phones('nn', 'aeng'));
    checkAmong(rareLabel, words('marine'), words('marines'));
    checkAmong(rareLabel, focus('narrow'), focus('narrow?'));
  });

  test('a slip of case, order or one character is the same both ways', () =>
    fc.assert(
      fc.property(fc.stringMatching(/^[aAb* ]{0,5}$/), fc.stringMatching(/^[aAb* ]{0,5}$/), (a, b) => {
        expect(slipBetween(a, b)).toBe(slipBetween(b, a));
      }),
      { numRuns: 2000 },
    ));
});

describe('tier names', () => {
  const named = (...names: string[]) =>
    grid(names.map((name) => [name, intervals('a')])).replace(/"⟦(.*)⟧"/, '⟦"$1"⟧');
  const usual = named('Ann - words', 'phones', 'Tones');

  test.each(['tone', 'TONES', 'Tnoes'])('%s is a variant', (name) =>
    checkAmong(tierNameVariant, usual, named('Bob - words', 'phones', `⟦${name}⟧`), {
      messages: [`Tier "${name}" is named "Tones" in 20 grids of 21`],
      fixed: named('Bob - words', 'phones', 'Tones'),
    }),
  );

  test("the speaker's name is kept", () =>
    checkAmong(tierNameVariant, usual, named('⟦Bob - Word⟧', 'phones', 'Tones'), {
      fixed: named('Bob - words', 'phones', 'Tones'),
    }));

  test('numbered and lettered speakers are no variants', () =>
    checkAmong(tierNameVariant, named('speaker A', 'a', 'b', 'c'), named('speaker B', 'a', 'b', 'c')));

  test('a missing tier is reported, unless the grid follows another scheme', () => {
    checkAmong(tierMissing, usual, named('words', 'phones').replace('size = 2', 'size = ⟦2⟧'));
    checkAmong(tierMissing, usual, named('notes'));
  });
});

describe('the inventory', () => {
  const summary = (labels: string[], name = 'codes') => summariseGrid({ tiers: [{ name, labels }] } as never);

  test('depends on what it holds, not on the changes that led there', () => {
    const labels = fc.array(fc.constantFrom('', 'a', 'b', 'c', 'd'));
    const change = fc.tuple(fc.constantFrom('x', 'y', 'z'), fc.option(labels));
    fc.assert(
      fc.property(fc.array(change), (changes) => {
        const [changed, fresh] = [new Inventory(), new Inventory()];
        for (const [path, held] of changes) {
          if (held) changed.set(path, summary(held));
          else changed.delete(path);
        }
        for (const [path, held] of new Map(changes)) if (held) fresh.set(path, summary(held));
        expect(changed.labelCounts('codes')).toEqual(fresh.labelCounts('codes'));
        expect(changed.tierNameCounts()).toEqual(fresh.tierNameCounts());
      }),
    );
  });

  test('stops counting a tier whose labels are an open set', () => {
    const inventory = new Inventory();
    for (let file = 0; file < 600; file++) inventory.set(`${file}`, summary([`word ${file}`]));
    expect(inventory.labelCounts('codes').size).toBe(0);
  });
});
