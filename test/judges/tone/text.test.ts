import fc from 'fast-check';
import { expect, test } from 'vitest';
import { argMax, sum } from '../../../server/src/base/numbers';
import { contextKeys, countsAt, countTones } from '../../../server/src/judges/tone/counts';
import { mandarinLexicon } from '../../../server/src/languages/mandarin/lexicon';
import { lexicalTones } from '../../../server/src/languages/mandarin/word-list';
import { spoken } from './support';

const textOf = (script) => mandarinLexicon.lookUp(spoken(script).speech);

test.each([
  // What is said, the syllable, the convention, and the tones whose evidence supports its label.
  ['你:ni3 好:hao3', 0, 'citation', [2, 3]],
  ['你:ni2 好:hao3', 0, 'citation', [2]],
  ['你:ni2 好:hao3', 0, 'surface', [2, 3]],
  ['你:ni2 好:hao3', 0, undefined, [2, 3]],
  ['ni2 hao3', 0, 'surface', [2, 3]],
  ['许:xu2 - 懂:dong3', 0, 'surface', [2, 3]],
  ['许:xu2 , 懂:dong3', 0, 'surface', [2]],
  ['哪:na2 里:li5', 0, 'surface', [2, 3]],
  ['来:lai2 晚:wan3', 0, 'surface', [2]],
  ['不:bu4 是:shi4', 0, 'citation', [2, 4, 5]],
  ['不:bu2 是:shi4', 0, 'surface', [2, 4]],
  ['步:bu4 骤:zhou4', 0, 'citation', [4]],
  ['一:yi1 天:tian1', 0, 'citation', [1, 2, 4, 5]],
  ['第:di4 一:yi1', 1, 'citation', [1]],
  ['看:kan4 到:dao4', 1, 'surface', [4, 5]],
  ['看:kan4 到:dao5', 1, 'surface', [4, 5]],
])('%s: syllable %i in %s tones may sound as %j', (script, index, convention, expected) => {
  const { speech } = spoken(script);
  const allowed = new Set([
    speech.syllables[index].tone.value,
    ...textOf(script).alsoRight(index, convention),
  ]);
  expect([...allowed].sort()).toEqual(expected);
});

test.each([
  ['a polyphone', '爱:ai4 好:hao3', 1, true],
  ['a weakening', '东:dong1 西:xi5', 1, true],
  ['a reduplicated adjective', '慢:man4 慢:man1', 1, true],
  ['a traditional character', '學:xue2 習:xi2', 0, true],
  ['erhua', '一:yi4 点儿:dianr3', 1, true],
  ['erhua with a wrong tone', '一:yi4 点儿:dianr1', 1, false],
  ['a traditional character with a wrong tone', '學:xue4 習:xi2', 0, false],
  ['a neutral tone that opens a phrase', '东:dong5 西:xi1', 0, false],
])('whether the character accounts for %s', (_name, script, index, expected) => {
  expect(!textOf(script).rulesOut(index)).toBe(expected);
});

test('a neutral tone after another syllable cannot be told from a weak tone 3 or 4', () => {
  const undecidable = (script, index) =>
    [1, 2, 3, 4].filter((tone) => textOf(script).isUndecidable(index, tone));
  expect([undecidable('朋:peng2 友:you5', 1), undecidable('友:you5 好:hao3', 0)]).toEqual([[3, 4], []]);
});

test('a polyphone is read as its word has it', () => {
  const likeliest = (script, index) =>
    [1, 2, 3, 4].find((tone) => textOf(script).cues.morphemes.inThisWord(index, tone));
  expect([likeliest('爱:ai 好:hao', 1), likeliest('很:hen 好:hao', 1)]).toEqual([4, 3]);
});

test('the convention is told from third tones in a row, once there are enough', () => {
  const corpus = (script, count) =>
    Array.from({ length: count }, () => spoken(`${script} , mei2 you3`).speech);
  expect(mandarinLexicon.conventionOf(corpus('ni3 hao3', 10))).toBe('citation');
  expect(mandarinLexicon.conventionOf(corpus('ni2 hao3', 10))).toBe('surface');
  expect(mandarinLexicon.conventionOf(corpus('ni3 hao3', 5))).toBeUndefined();
});

test('toneless syllables suggest the tones of the word that they spell', () => {
  const likeliest = (spellings) => lexicalTones(spellings).map((shares) => argMax(shares) + 1);
  expect(likeliest(['zhong', 'guo'])).toEqual([1, 2]);
  expect(likeliest(['zhong', 'iao'])).toEqual([4, 4]);
});

test("any syllables' tone probabilities sum to 1", () =>
  fc.assert(
    fc.property(
      fc.array(fc.constantFrom('shiii', 'de', 'i', 'ge', 'ren', 'xyz', ''), { maxLength: 200 }),
      (spellings) => {
        for (const shares of lexicalTones(spellings)) expect(sum(shares)).toBeCloseTo(1, 6);
      },
    ),
    { numRuns: 30 },
  ));

test("a group's tones can be left out of the counts", () => {
  const keys = contextKeys(textOf('zhong zhong ma'));
  const counts = countTones([[{ keys, tones: [1, 1, 1] }], [{ keys, tones: [4, 1, 1] }]]);
  const tones = [...'12345'];
  expect([-1, 0, 1].map((leftOut) => countsAt({ tones, counts, leftOut }, keys.syllables.hashes[0]))).toEqual(
    [
      [3, 0, 0, 1, 0],
      [1, 0, 0, 1, 0],
      [2, 0, 0, 0, 0],
    ],
  );
});
