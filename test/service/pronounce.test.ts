import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readDictionary } from '../../server/src/service/align/dictionary';
import { pronouncerFor, wordsOf } from '../../server/src/service/align/pronounce';

async function say(text: string, dictionaryText?: string) {
  const dictionary = dictionaryText && readDictionary(dictionaryText);
  const words = wordsOf(text, dictionary);
  const pronouncer = await pronouncerFor([words], {}, dictionary);
  const said = pronouncer
    .pronounce(words)
    .map(
      ({ label, variants }) =>
        `${label}=${variants.map(({ labels }) => labels?.join(' ') ?? 'spn').join('/')}`,
    );
  return { said, missing: [...pronouncer.missing.keys()] };
}

test.each([
  ['tabs', 'deux\td 2\n'],
  ['spaces, CRLF and a comment', ';;; French\r\n\r\ndeux  d 2 \r\n'],
  ["MFA's four probabilities", 'deux\t0.99\t0.1\t1.0\t1.0\td 2'],
  ['an exponent', 'deux\t1E-01\td 2'],
  ['a whole probability', 'deux\t1\td 2'],
  ['a tab between phones', 'deux\td\t2'],
  ["the CMU dictionary's variants and remarks", 'deux d 2\ndeux(2) d 2 # again'],
])('a dictionary with %s', (_what, text) => {
  expect([...readDictionary(text)].map(([word, own]) => [word, own.map(({ phones }) => phones)])).toEqual([
    ['deux', [['d', '2']]],
  ]);
});

test('a line without phones is named', () => {
  expect(() => readDictionary('a\ta\nb,b i\nc,si')).toThrow('line 3 has no phones after "c,si"');
});

test.each([
  ['the,DH AH0\nof,AH1 V', 'it is a CSV file'],
  ['"the"\t"DH AH0"', 'it is a CSV file'],
  ['of\t0.9\tn/a\t1.0\tAH1 V', 'line 1 has a number among its phones'],
])('%j is refused: %s', (text, cause) => {
  expect(() => readDictionary(text)).toThrow(cause);
});

test('any dictionary reads back as it was written', () => {
  const phones = fc.array(fc.constantFrom('a', 't͡ʃ', 'AH0', '2', '9~', '@', '{'), { minLength: 1 });
  fc.assert(
    fc.property(
      fc.stringMatching(/^[a-zé'-]+$/),
      phones,
      fc.constantFrom('\t', ' ', '\t0.5\t'),
      (word, own, gap) => {
        expect(readDictionary(word + gap + own.join(' ')).get(word)[0].phones).toEqual(own);
      },
    ),
  );
});

test('words keep their spelling, and are found whatever their case, punctuation and joints', async () => {
  const dictionary = "THE\tDH AH0\nTHE\tDH IY0\nice\tAY1 S\ncap\tK AE1 P\n's\tS\ncafé\tK AE0 F EY1";
  expect(await say('“The ice-cap’s — cafe\u0301, [laughter] xyzzy 42!', dictionary)).toEqual({
    said: [
      '“The=DH AH0/DH IY0',
      'ice-cap’s=AY1 S K AE1 P S',
      'cafe\u0301,=K AE0 F EY1',
      '[laughter]=spn',
      'xyzzy=spn',
      '42!=spn',
    ],
    missing: ['xyzzy', '42'],
  });
});

test('without a dictionary, a letter with its marks is a phone', async () => {
  expect(await say('Ámaa ˈt͡ʃʰaː 7')).toEqual({
    said: ['Ámaa=á m a a', 'ˈt͡ʃʰaː=t͡ʃʰ aː', '7=spn'],
    missing: ['7'],
  });
});

test.each(['ni3 hao3 zhong1guo2', 'nǐ hǎo Zhōngguó', '你 好 中国'])(
  '%s is read as Mandarin',
  async (text) => {
    expect((await say(text)).said.map((word) => word.split('=')[1])).toEqual([
      'n i3',
      'h ao3',
      'zh ong1 g uo2',
    ]);
  },
);

test('a script without spaces is cut into words, which keep their marks', () => {
  expect(wordsOf('“我们#1今天#2学习，中文#4。”')).toEqual(['“我们#1', '今天#2', '学习，', '中文#4。”']);
});
