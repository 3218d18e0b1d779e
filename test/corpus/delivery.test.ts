import fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitProsodyText } from '../../server/src/formats/delivery/prosody-text';
import { pairCharacters, pairUp, readSentence } from '../../server/src/formats/delivery/sentence';
import { rulesFor } from '../../server/src/formats/delivery/sentence-context';

const SYLLABLES = [
  ['这儿', 'zher4'],
  ['儿', 'er2'],
  ['二', 'er4'],
  ['玩儿', 'wanr2'],
  ['花', 'hua1'],
  ['2', 'er4'],
  ['𠮷', 'ji2'],
];
const syllables = fc.array(fc.tuple(fc.constantFrom(...SYLLABLES), fc.constantFrom('', '#1', '#3，', '。')), {
  minLength: 1,
});

test('pairing keeps every item of both sides, in order', () => {
  const items = fc.array(fc.nat(4));
  fc.assert(
    fc.property(items, items, (left, right) => {
      const pairs = pairUp(left, right, (a, b) => a === b);
      expect(pairs.flatMap(([a]) => a ?? [])).toEqual(left);
      expect(pairs.flatMap(([, b]) => b ?? [])).toEqual(right);
    }),
  );
});

test('a sound sentence pairs each syllable with its own characters, through erhua', () => {
  fc.assert(
    fc.property(syllables, (drawn) => {
      // A mark's digit would swallow a digit after it.
      const parts = drawn.map(([[characters, pinyin], tail]) => ({
        characters,
        pinyin,
        tail: tail.replace('#1', '#1、'),
      }));
      const text = `7\t${parts.map((part) => part.characters + part.tail).join('')}\n\t${parts.map((part) => part.pinyin).join(' ')}`;
      const spoken = pairCharacters(readSentence(text));
      expect(
        spoken.map(({ characters, pinyin }) => [characters.map((each) => each.text).join(''), pinyin?.text]),
      ).toEqual(parts.map(({ characters, pinyin }) => [characters, pinyin]));
    }),
  );
});

test('erhua that is only spoken leaves a following 儿 its own syllable', () => {
  const spoken = pairCharacters(readSentence('7\t玩儿子\n\twanr2 er2 zi5'));
  expect(spoken.map(({ characters }) => characters.length)).toEqual([1, 1, 1]);
});

test('any text is read: each line that is not blank lies in an entry or is a stray, and no rule fails', () => {
  const piece = fc.constantFrom(
    '001',
    '\t',
    ' ',
    '\n',
    '\r\n',
    '\r',
    '好',
    '儿',
    '#',
    '#1',
    'hao3',
    'P',
    'er2',
    'nar3',
    '。',
    '\0',
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 40 }), (pieces) => {
      const text = pieces.join('');
      const { passages, strays } = splitProsodyText(text);
      const covered = [...passages, ...strays]
        .sort((a, b) => a.start - b.start)
        .map(({ start, end }) => text.slice(start, end));
      expect(covered.join('').replace(/\s/g, '')).toBe(text.replace(/\s/g, ''));
      for (const rule of passages.flatMap((passage) => rulesFor(passage.text)))
        expect(() => [...rule.check(undefined)]).not.toThrow();
    }),
    { numRuns: 500 },
  );
});
