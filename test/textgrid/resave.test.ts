import fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { editorName, storingOf } from '../../client/src/storage/encodings';
import { decode, decodeText } from '../../server/src/textgrid/encoding';
import { type EditedFile, isFragile, resave } from '../../server/src/textgrid/resave';

/** Reads `original` as VS Code does, with one kind of line end, edits it, and gives what gets saved. */
function save(
  original: Buffer,
  encoding: string,
  edit: (text: string) => string,
  more: Partial<EditedFile> = {},
) {
  const readAs = more.readAs ?? encoding;
  const text = edit(
    decode(original, readAs)
      .replace(/^\uFEFF/, '')
      .replace(/\r\n?/g, '\n'),
  );
  return resave({
    original,
    legacyEncoding: encoding.startsWith('utf') ? undefined : encoding,
    readAs,
    text,
    ...more,
  });
}
const latin1 = (text: string) => Buffer.from(text, 'latin1');

const STORAGES = [
  { encoding: 'iso88591', readAs: 'iso88591', letters: 'aéàÃ' },
  { encoding: 'iso88591', readAs: 'utf8', letters: 'aéàçü' },
  { encoding: 'gbk', readAs: 'gbk', letters: 'a你好們' },
  { encoding: 'gbk', readAs: 'utf8', letters: 'a你好' },
  { encoding: 'utf16be', readAs: 'utf16be', letters: 'a你😀é' },
  { encoding: 'utf16le', readAs: 'utf16le', letters: 'a你😀é', bom: '\uFEFF' },
  { encoding: 'utf8', readAs: 'utf8', letters: 'a你😀é' },
  { encoding: 'utf8', readAs: 'iso88591', letters: 'a你çé' },
];

test.each(STORAGES)('$encoding read as $readAs changes only where it was edited', (storage) => {
  const label = fc.string({ unit: fc.constantFrom(...storage.letters), maxLength: 3 });
  const line = fc.record({
    label,
    end: fc.constantFrom('\n', '\r\n', '\r'),
    typed: fc.option(label, { freq: 2 }),
  });
  fc.assert(
    fc.property(fc.array(line, { minLength: 1, maxLength: 12 }), (lines) => {
      const file = (labelOf) =>
        iconv.encode(
          `${storage.bom ?? ''}name "${storage.letters}"\n` +
            lines.map((each, i) => `${i} "${labelOf(each)}"${each.end}`).join(''),
          storage.encoding,
        );
      let index = 0;
      const { bytes } = save(
        file((each) => each.label),
        storage.encoding,
        (text) => text.replace(/(?<=^\d.*)"\n/gm, () => `${lines[index++].typed ?? ''}"\n`),
        { readAs: storage.readAs },
      );
      expect(bytes).toEqual(file((each) => each.label + (each.typed ?? '')));
    }),
  );
});

test('whatever the edit, the saved file reads back as the edited text', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'é', '\n', '\r', '\r\n') });
  fc.assert(
    fc.property(text, text, (before, after) => {
      const edited = after.replace(/\r\n?/g, '\n');
      const { bytes } = save(latin1(before), 'iso88591', () => edited);
      expect(decodeText(bytes).text.replace(/\r\n?/g, '\n')).toBe(edited);
    }),
    { numRuns: 1000 },
  );
});

describe('line ends', () => {
  test('a new line ends like the one before it', () => {
    const { bytes } = save(latin1('a\rb\r\nc\n'), 'utf8', (text) => text.replace('a\n', 'a\nnew\n'));
    expect(bytes.toString()).toBe('a\rnew\rb\r\nc\n');
  });

  test('stay through the renumbering of a long tier', () => {
    const tier = (first: number) =>
      Array.from({ length: 9000 }, (_, i) => `[${first + i}]:${i % 3 ? '\n' : '\r\n'}${i}\r`).join('');
    const edited = `head\nnew\n${tier(2).replace(/\r\n?/g, '\n')}`;
    expect(save(latin1(`head\n${tier(1)}`), 'utf8', () => edited).bytes.toString()).toBe(
      `head\nnew\n${tier(2)}`,
    );
  });

  test('stay when thousands of labels change', () => {
    const file = (label: string) =>
      Array.from({ length: 5000 }, (_, i) => `${i}\r"${label}"${i % 2 ? '\n' : '\r\n'}`).join('');
    expect(save(latin1(file('a')), 'utf8', (text) => text.replaceAll('a', 'b')).bytes.toString()).toBe(
      file('b'),
    );
  });

  test('change when the user chooses another kind', () => {
    expect(save(latin1('a\rb\r'), 'utf8', (text) => text, { keepsLineEnds: false }).bytes.toString()).toBe(
      'a\nb\n',
    );
  });
});

describe('encodings', () => {
  test('a character that the encoding lacks is saved, in UTF-8', () => {
    const { bytes, lacking } = save(latin1('"café"\r'), 'iso88591', (text) => text.replace('a', 'ə'));
    expect([bytes.toString(), lacking]).toEqual(['"cəfé"\r', 'ə']);
  });

  test.each(['iso88591', 'ISO-8859-1', 'latin1'])('%s is not taken for Windows-1252', (name) => {
    const { bytes, lacking } = save(latin1('"é" a'), name, (text) => text.replace('a', 'œ’'));
    expect([bytes.toString(), lacking]).toEqual(['"é" œ’', 'œ']);
  });

  test('a UTF-8 file that the editor reread as Latin-1 keeps its untouched labels, whatever the editor says', () => {
    const text = '"Ã§a"\n"cœur"\n';
    for (const readAs of ['iso88591', 'utf8'])
      expect(resave({ original: Buffer.from('"ça"\n"b"\n'), text, readAs }).bytes.toString()).toBe(
        '"ça"\n"cœur"\n',
      );
  });

  test('"Save with Encoding" is obeyed, even on a garbled text', () => {
    const { bytes } = save(latin1('"café"\r'), 'iso88591', (text) => text, {
      readAs: 'utf8',
      convertTo: storingOf('utf8bom'),
    });
    expect(bytes.toString()).toBe('\uFEFF"café"\r');
  });

  test('undoing the reopening loses nothing', () => {
    expect(save(latin1('"café"\n'), 'iso88591', () => '"caf\uFFFDs"\n').bytes).toEqual(latin1('"cafés"\n'));
  });

  test('bytes that the named encoding cannot read stay', () => {
    const { bytes } = save(latin1('"\xff"\n"a"\n'), 'gbk', (text) => text.replace('a', '你'));
    expect(bytes).toEqual(latin1('"\xff"\n"\xc4\xe3"\n'));
  });

  test('a UTF-8 mark before bytes that are not UTF-8 stays', () => {
    const edit = (text: string) => text.replace('b', 'c');
    const { bytes } = save(latin1('\xef\xbb\xbfa\n"é" b\n'), 'iso88591', edit, { readAs: 'utf8' });
    expect(bytes).toEqual(latin1('\xef\xbb\xbfa\n"é" c\n'));
  });

  test.each([
    ['ISO-8859-1', 'iso88591'],
    ['latin1', 'iso88591'],
    ['cp1252', 'windows1252'],
    ['UTF-16BE', 'utf16be'],
  ])('%s is %s to VS Code', (name, expected) =>
    expect(editorName({ encoding: name, hasBom: false })).toBe(expected),
  );
});

test.each([
  [Buffer.from('é\r\nb\r\n'), false],
  [iconv.encode('\uFEFF你\n', 'utf16be'), false],
  [iconv.encode('\uFEFF你\r', 'utf16be'), true],
  [iconv.encode('a\n', 'utf16le'), true],
  [Buffer.from('a\r\nb\n'), true],
  [latin1('é\n'), true],
])('file %# is fragile or not', (bytes, expected) =>
  expect(isFragile(decodeText(bytes).text, decodeText(bytes))).toBe(expected),
);
