import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { readGridFile } from '../../server/src/textgrid/file';
import { intona } from '../support/cli';
import { delivery, phoneFile, PROSODY_TEXT } from '../support/delivery';
import { tempFolder } from '../support/temp';

const SOUND = [
  ['“你在#1这儿#2玩#4？”', 'ni3 zai4 zher4 wan2', 'n i3 z ai4 zh er4 uan2'],
  ['儿子#1去#2哪儿#3，一点#4。', 'er2 zi5 qu4 nar3 yi4 dianr3', 'er2 z ii5 q v4 n ar3 sp1 i4 d ianr3'],
  ['他是#1Ｐ图#4。', 'ta1 shi4 P IY1 tu2', 't a1 sh iii4 p i1 t u2'],
];
const FAULTY = [
  ['我们#1回家#4。', 'wo3 hui2 jia1', 'uo3 m en5 h uei2 j ia1'],
  ['我们＃１回家#4。', 'wo3 men5 hui2 ma1', 'uo3 m en5 h uei2 j ia1'],
  ['我们#1回家#4。', 'wo3 men5 hui4 jia1', 'uo3 m en5 h uei2 j ia1'],
  ['我们#1#2回家#7。', 'wo3 men5 hui2 jia1 le5', 'uo3 m en5 h uei2 j ia1'],
  ['回家#4。', 'hui2 jia1', 'uo3 h uei2 j ia1'],
  ['回家#4。', 'hui2 jia1'],
];

/** Each finding as its rule and the text under it. */
function findings(cwd: string, path = '.', text = readFileSync(join(cwd, PROSODY_TEXT), 'utf8')) {
  const lines = text.replace('\ufeff', '').split(/\r\n?|\n/);
  const run = intona(['check', path, '--no-models', '--format', 'json'], { cwd });
  return run.json().findings.map(({ file, rule, line, column, endColumn }) => {
    const place =
      file === PROSODY_TEXT ? `${line} ${lines[line - 1].slice(column - 1, endColumn - 1)}` : file;
    return `${rule} ${place}`;
  });
}

const ALL_FAULTS = [
  'pinyin-characters-differ 1 们',
  'break-mark 3 ＃１',
  'pinyin-characters-differ 4 ma1',
  'pinyin-phones-differ 6 hui4',
  'break-mark 7 #1',
  'break-mark 7 #7',
  'pinyin-characters-differ 8 le5',
  'pinyin-phones-differ 10 hui2',
  'missing-part 11 000006',
];

test('erhua, quotes and spelt letters are no faults', () => {
  expect(findings(tempFolder(delivery(SOUND)))).toEqual([]);
});

test('each fault is found once, on its own character, mark or syllable', () => {
  const cwd = tempFolder(delivery(FAULTY));
  expect(findings(cwd)).toEqual(ALL_FAULTS);
  expect(findings(cwd, PROSODY_TEXT)).toEqual(ALL_FAULTS);
  expect(findings(cwd, 'PhoneLabeling/000003.interval')).toEqual(['pinyin-phones-differ 6 hui4']);
});

test.each([
  ['a byte order mark and LF', (text) => `\ufeff${text.replaceAll('\r', '')}`, 'utf8'],
  ['UTF-16 with spaces for tabs', (text) => `\ufeff${text.replaceAll('\t', ' ')}`, 'utf16le'],
  ['no indent and no last line end', (text) => text.replaceAll('\n\t', '\n').trimEnd(), 'utf8'],
])('a text with %s gives the same findings', (_, change, encoding) => {
  const files = delivery(FAULTY);
  const text = change(files[PROSODY_TEXT]);
  expect(findings(tempFolder({ ...files, [PROSODY_TEXT]: Buffer.from(text, encoding) }), '.', text)).toEqual(
    ALL_FAULTS,
  );
});

test('a text in another layout is named, not passed over', () => {
  const files = delivery(SOUND);
  const text = files[PROSODY_TEXT].replaceAll('\t', ';');
  expect(findings(tempFolder({ ...files, [PROSODY_TEXT]: text }))).toEqual(['prosody-line 1 ']);
});

test('a GBK text asks for its encoding, and is then fixed in it', () => {
  const files = delivery(FAULTY);
  const cwd = tempFolder({ ...files, [PROSODY_TEXT]: iconv.encode(files[PROSODY_TEXT], 'gbk') });
  expect(intona(['check', '.', '--no-models'], { cwd }).stdout).toContain('Name its "encoding"');
  writeFileSync(join(cwd, 'intona.json'), '{"encoding": "gbk"}');
  intona(['check', '.', '--no-models', '--fix'], { cwd });
  const fixed = files[PROSODY_TEXT].replace('＃１', '#1').replace('#1#2', '#2');
  expect(readFileSync(join(cwd, PROSODY_TEXT))).toEqual(iconv.encode(fixed, 'gbk'));
});

test('unsafe fixes take the pinyin from the phones where the character agrees, and touch nothing else', () => {
  const files = delivery(FAULTY);
  const cwd = tempFolder(files);
  intona(['check', '.', '--no-models', '--fix', '--unsafe-fixes'], { cwd });
  const expected = [
    ['wo3 hui2', 'wo3 men5 hui2'],
    ['＃１', '#1'],
    ['ma1', 'jia1'],
    ['#1#2', '#2'],
    ['#7', ''],
    [' le5', ''],
  ].reduce((text, [old, mended]) => text.replace(old, mended), files[PROSODY_TEXT]);
  expect(readFileSync(join(cwd, PROSODY_TEXT), 'utf8')).toBe(expected);
});

test('repeated ids, stray lines and ids with a missing part are named', () => {
  const files = delivery(SOUND);
  const cwd = tempFolder({
    ...files,
    [PROSODY_TEXT]: `${files[PROSODY_TEXT]}没有编号\r\n000001\t好#4。\r\n\thao3\r\n`,
    'PhoneLabeling/000009.interval': phoneFile('000009', 'h ao3'),
    'Wave/000001.wav': '',
    'Wave/000010.wav': '',
  });
  expect(findings(cwd)).toEqual([
    'missing-part PhoneLabeling/000009.interval',
    'prosody-line 7 没有编号',
    'prosody-line 8 000001',
    'missing-grid Wave/000010.wav',
  ]);
});

test('convert writes a grid for each id that matches, names the others, and replaces no changed grid', () => {
  const cwd = tempFolder(delivery([...SOUND, FAULTY[0], FAULTY[5]]));
  const convert = () => intona(['convert', '.', '--to', 'long', '--out', 'grids'], { cwd });
  const run = convert();
  expect(run.status).toBe(1);
  expect(run.stderr).toMatch(
    /000005: it has no .interval file[^]*000004: its sentence and its tiers do not match/,
  );
  expect(readdirSync(join(cwd, 'grids'))).toEqual(['000001.TextGrid', '000002.TextGrid', '000003.TextGrid']);

  const path = join(cwd, 'grids/000001.TextGrid');
  const { tiers } = readGridFile(readFileSync(path)).grid;
  expect(tiers.map(({ name, labels }) => `${name}: ${labels.join('|')}`)).toEqual([
    'phones: sil|n|i3|z|ai4|zh|er4|uan2|sil',
    'pinyin: |ni3|zai4|zher4|wan2|',
    'characters: |“你|在|这儿|玩？”|',
    'breaks: 1|2|4',
  ]);
  expect(Array.from(tiers[3].starts)).toEqual([0.5, 0.7, 0.8]);
  expect(intona(['check', path, 'grids/000002.TextGrid', '--no-models'], { cwd }).stdout).toContain(
    'no findings',
  );

  writeFileSync(path, 'edited');
  expect(convert().stderr).toContain('exists and differs');
  expect(readFileSync(path, 'utf8')).toBe('edited');
});
