import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { linkedMedia } from '../../server/src/formats/elan/media';
import { readEaf } from '../../server/src/formats/elan/read';
import { writeEaf } from '../../server/src/formats/elan/write';
import { encodeWav } from '../../server/src/signal/wav';
import { intervalTier } from '../../server/src/textgrid/items';
import { itemAt } from '../../server/src/textgrid/locate';
import { intona } from '../support/cli';
import { EAF } from '../support/eaf';
import { grid } from '../support/grids';
import { tempFolder } from '../support/temp';
import { contents, faultsOf } from './support';

const lineOf = (text, part) => text.slice(0, text.indexOf(part)).split('\n').length;
const HUM = encodeWav(
  Float32Array.from({ length: 48000 }, (_, at) => 0.3 * Math.sin((2 * Math.PI * 150 * at) / 16000)),
  16000,
);

test.each(['\n', '\r\n'])(
  'every kind of tier gets its times, participant and place in the text, with line ends %j',
  (lineEnd) => {
    const read = readEaf(EAF.replaceAll('\n', lineEnd));
    expect(read.faults).toEqual([]);
    expect(contents(read)).toEqual({
      A: ['0.1 1 salt & pepper'],
      words: ['0.1 0.4 salt', '0.4 0.7 and', '0.7 1 pepper'],
      'pos@Bo': ['1.6 2 verb'],
      'tx@Bo': ['1.2 2 𠮷 ŋa ta'],
      'mb@Bo': ['1.2 1.6 ŋa', '1.6 2 ta'],
    });
    expect(read.tiers.map(({ speaker }) => speaker)).toEqual(['Ann', 'Ann', 'Bo', 'Bo', 'Bo']);
    expect(read.tiers.map(({ hasEstimatedTimes }) => hasEstimatedTimes)).toEqual([
      false,
      true,
      true,
      false,
      true,
    ]);
    for (const tier of read.tiers.slice(1)) {
      tier.labels.forEach((label, item) => {
        const { start, end } = tier.labelSpan(item);
        expect(read.text.slice(start, end)).toBe(label);
        if (label) expect(itemAt(read, start)).toEqual({ tier: tier.index, item });
      });
    }
  },
);

test("times are the recording's where the annotations begin later in it", () => {
  expect(contents(readEaf(EAF.replace('MIME_TYPE', 'TIME_ORIGIN="500" MIME_TYPE'))).A).toEqual([
    '0.6 1.5 salt & pepper',
  ]);
});

test.each([
  ['>ta<', '>t & a<', '>t & a<', /not valid XML/],
  ['REF2="t6"', 'REF2="t9"', '"t9"', /time slot "t9" does not exist/],
  ['"1200"', '"1,2"', '"1,2"', /"1,2" is no time/],
  ['ANNOTATION_REF="a7"', 'ANNOTATION_REF="a9"', '"a9"', /"a9", which does not exist/],
  ['ANNOTATION_REF="a7"', 'ANNOTATION_REF="a8"', '"a8"', /circle/],
  ['REF1="t3" TIME_SLOT_REF2="t4"', 'REF1="t3" TIME_SLOT_REF2="t5"', '"a4"', /"pepper" does not lie within/],
  ['>verb</ANNOTATION_VALUE', '>vreb</ANNOTATION_VALUE', '"a8"', /"vreb" is not in the vocabulary/],
  ['PARENT_REF="A"', 'PARENT_REF="B"', '"B"', /parent, the tier "B", does not exist/],
])('%s as %s gets its line and cause', (old, typed, marker, cause) => {
  const text = EAF.replace(old, typed);
  const faults = faultsOf(readEaf(text));
  expect(faults).toEqual([expect.stringMatching(cause)]);
  expect(parseInt(faults[0])).toBe(lineOf(text, marker));
});

test('an id that another tier repeats is a warning, and moves nothing', () => {
  const read = readEaf(EAF.replace('ANNOTATION_ID="a1"', 'ANNOTATION_ID="a5"'));
  expect(read.faults).toMatchObject([{ kind: 'constraint', isHarmless: true }]);
  expect(contents(read)).toEqual(contents(readEaf(EAF)));
});

test('no damage makes the reader throw, and no entity is expanded', () => {
  const tokens = EAF.split(/(?=[<"])/);
  fc.assert(
    fc.property(
      fc.array(fc.tuple(fc.nat(tokens.length - 1), fc.constantFrom(...tokens, '')), { maxLength: 3 }),
      (swaps) => {
        const read = readEaf(swaps.reduce((own, [at, token]) => own.with(at, token), tokens).join(''));
        for (const { starts, ends } of read.tiers)
          expect([...starts, ...ends].every(Number.isFinite)).toBe(true);
      },
    ),
  );
  const withEntity = EAF.replace('?>', '?><!DOCTYPE x [<!ENTITY e "expanded">]>').replace('salt', '&e;');
  expect(faultsOf(readEaf(withEntity))).toEqual([expect.stringContaining('not valid XML')]);
  expect(faultsOf(readEaf('<a>'.repeat(100_000)))).toHaveLength(1);
});

test('a grid in whole milliseconds comes back from ELAN as it was', () => {
  const label = fc.string({ unit: fc.constantFrom(...'a<>&"\' \n\r\tŋ𠮷]'), minLength: 1 });
  const rows = fc.array(fc.tuple(fc.nat(3), fc.integer({ min: 1, max: 900 }), label), { minLength: 1 });
  fc.assert(
    fc.property(rows, label, (drawn, name) => {
      let ms = 0;
      const items = drawn.map(([gap, length, label]) => ({
        start: (ms += gap) / 1000,
        end: (ms += length) / 1000,
        label,
      }));
      const extent = { start: 0, end: ms / 1000 };
      const original = { ...extent, tiers: [intervalTier(name, extent, items)] };
      const { text, losses } = writeEaf(original);
      const read = readEaf(text);
      expect([contents(read), read.faults, losses]).toEqual([contents(original), [], []]);
    }),
  );
});

test('a medium is looked for where it is linked and beside the file, and a video as its sound', () => {
  expect(linkedMedia(EAF)).toEqual(
    expect.arrayContaining(['../media/tape 1.wav', 'tape 1.wav', 'C:/field/tape 1.wav']),
  );
  expect(linkedMedia(EAF.replaceAll('.wav', '.mp4'))).toContain('tape 1.wav');
});

test('it is checked, searched and exported where it lies, and never changed', () => {
  const text = EAF.replace('>and<', '>and <');
  const cwd = tempFolder({ 'eaf/a.eaf': text, 'media/tape 1.wav': HUM });
  const { findings } = intona(['check', '.', '--fix', '--unsafe-fixes', '--format', 'json'], { cwd }).json();
  expect(findings.map(({ rule, line, tier }) => [rule, line, tier])).toEqual([
    ['stray-whitespace', lineOf(text, '>and <'), 'words'],
  ]);
  const [head, row] = intona(['export', '.', '--query', 'speaker:Ann tier:words label:pepper'], { cwd })
    .stdout.split('\n')
    .map((line) => line.split(','));
  expect(Number(row[head.indexOf('f0_mean_hz')])).toBeCloseTo(150, 0);
  const replaced = intona(['find', 'label:salt', '.', '--replace', 'sugar', '--write'], { cwd });
  expect([replaced.status, replaced.stderr]).toEqual([
    2,
    expect.stringContaining('ELAN files are read-only'),
  ]);
  expect(
    intona(['convert', 'eaf/a.eaf', '--to', 'long', '--force', '--out', 'eaf/a.eaf'], { cwd }).status,
  ).toBe(2);
  expect(readFileSync(join(cwd, 'eaf/a.eaf'), 'utf8')).toBe(text);
});

test('convert says what the other format cannot hold', () => {
  const tiers = { 'Ann - words': ['0 0.2505 "hi"', '0.2505 1 ""'], tones: ['0.1 "H*"'] };
  const cwd = tempFolder({ 'a.eaf': EAF, 'b.TextGrid': grid(tiers), 'b.wav': HUM });
  const toPraat = intona(['convert', 'a.eaf', '--to', 'long', '--out', 'a.TextGrid'], { cwd });
  expect(toPraat.status).toBe(0);
  for (const loss of [
    'parent tiers',
    'evenly on "words"',
    'participants, so they are lost on "A", "words"',
    '"classes"',
    'linked media',
  ])
    expect(toPraat.stderr).toContain(loss);
  const asJson = (file) => intona(['convert', file, '--to', 'json'], { cwd }).json();
  expect(asJson('a.TextGrid')).toEqual(asJson('a.eaf'));

  const toElan = intona(['convert', 'b.TextGrid', '--to', 'eaf', '--out', 'out/b.eaf'], { cwd });
  for (const loss of ['rounded to whole milliseconds', 'points become', 'start and end'])
    expect(toElan.stderr).toContain(loss);
  const written = readFileSync(join(cwd, 'out/b.eaf'), 'utf8');
  expect(contents(readEaf(written))).toEqual({ 'Ann - words': ['0 0.251 hi'], tones: ['0.1 0.11 H*'] });
  expect(written).toMatch(/RELATIVE_MEDIA_URL="\.\/\.\.\/b\.wav"[^]*PARTICIPANT="Ann"/);
});

test("a dependent tier is its parent's speaker's, whoever is entered for it", () => {
  const text = EAF.replace(/<TIER (?=[^>]*PARENT_REF="A")/, '<TIER PARTICIPANT="Annotator" ');
  expect(text).toContain('Annotator');
  expect(readEaf(text).tiers.map(({ speaker }) => speaker)).toEqual(['Ann', 'Ann', 'Bo', 'Bo', 'Bo']);
});
