import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readFile } from '../../server/src/formats';
import { encodeWav } from '../../server/src/signal/wav';
import { isTidy } from '../../server/src/textgrid/time-order';
import { intona } from '../support/cli';
import { tier } from '../support/grids';
import { tempFolder } from '../support/temp';
import { contents, faultsOf } from './support';

const read = (name, text) => readFile(name, Buffer.from(text)).grid;
const json = (value) => JSON.stringify(value, undefined, 1);

const SAMPLES = [
  ['htk.lab', '0 1000000 sil\n1000000 2500000 a\n', { labels: ['0 0.1 sil', '0.1 0.25 a'] }],
  [
    'levels.rec',
    '0 1000000 h -12.5 HI\n1000000 2000000 ay -3.1\n2000000 2000000 sp -0.2\n2000000 3000000 \\305\\213 -1 NG\n',
    { labels: ['0 0.1 h', '0.1 0.2 ay', '0.2 0.3 ŋ'], words: ['0 0.2 HI', '0.2 0.3 NG'] },
  ],
  [
    'hts.lab',
    '0 500000 x^x-sil+a=b@1_2/A:0-1+2\n',
    { labels: ['0 0.05 x^x-sil+a=b@1_2/A:0-1+2'], phones: ['0 0.05 sil'] },
  ],
  [
    'p2fa.rec',
    '0 1000000 AY1 -5 I\n1000000 3000000 sp -1\n',
    { labels: ['0 0.1 AY1', '0.1 0.3 sp'], words: ['0 0.1 I'] },
  ],
  [
    'states.rec',
    '0 1000000 s2 -1 h -2 HI\n1000000 2000000 s3 -1\n2000000 3000000 s2 -1 h-ay+x -1\n',
    {
      labels: ['0 0.1 s2', '0.1 0.2 s3', '0.2 0.3 s2'],
      phones: ['0 0.2 h', '0.2 0.3 ay'],
      words: ['0 0.3 HI'],
    },
  ],
  [
    'hts-states.lab',
    '0 1000000 x-a+b[2]\n1000000 2000000 x-a+b[3]\n',
    { labels: ['0 0.1 x-a+b[2]', '0.1 0.2 x-a+b[3]'], phones: ['0 0.2 a'] },
  ],
  ['SA1.PHN', '0 3200 h#\n3200 4800 sh\n', { phones: ['0 0.2 h#', '0.2 0.3 sh'] }],
  ['sa1.wrd', '1600 8000 gas\n6400 16000 station\n', { words: ['0.1 0.5 gas', '0.5 1 station'] }],
  ['htk.phn', '0 1000000 sil\n', { labels: ['0 0.1 sil'] }],
  ['esps.wrd', '#\n0.5 122 okay\n', { labels: ['0 0.5 okay'] }],
  ['buckeye.words', 'separator ;\n#\n 0.5 122 okay; ow k ey; k ey; NN\n', { labels: ['0 0.5 okay'] }],
  [
    'phones.ctm',
    [...'abcde'].map((label, at) => `u 1 0.${at} 0.1 ${label}\n`).join(''),
    { phones: [...'abcde'].map((label, at) => `${at / 10} ${(at + 1) / 10} ${label}`) },
  ],
  [
    'nist.ctm',
    'u A * * <ALT_BEGIN>\nu A 0 1 um\nu A * * <ALT>\nu A 0 1 uh\nu A * * <ALT_END>\nu A 1 1 yes\n',
    { words: ['0 1 um', '1 2 yes'] },
  ],
  [
    'transformers-words.json',
    json({ chunks: [0.5, 1, null].map((end, at) => ({ text: ` ${'abc'[at]}`, timestamp: [at / 2, end] })) }),
    { words: ['0 0.5 a', '0.5 1 b', '1 1.001 c'] },
  ],
  [
    'whisperx.srt',
    '1\n00:00:00,000 --> 00:00:01,000\n[SPEAKER_01]: Hi\n',
    { 'SPEAKER_01 - utterances': ['0 1 Hi'] },
  ],
  [
    'youtube.vtt',
    'WEBVTT\nKind: captions\n\n00:00.000 --> 00:01.000 align:start\n \ngood<00:00.500><c> day</c>\n',
    { utterances: ['0 1 good day'] },
  ],
  ['seconds.lab', '0.0\t0.5\tgood day\n0.75\t1.0\t2\n', { labels: ['0 0.5 good day', '0.75 1 2'] }],
  ['one.mlf', '#!MLF!#\n"*/a.lab"\n0 1000000 a\n.\n', { labels: ['0 0.1 a'] }],
  [
    'festival.lab',
    'separator ;\nnfields 1\n#\n 0.11 125 pau\n 0.3 125 a ; stress 1 ;\n',
    { labels: ['0 0.11 pau', '0.11 0.3 a'] },
  ],
  [
    'a.ctm',
    ';; made by hand\nu 1 0.1 0.2 good 0.9\nu 1 0.29 0.21 day 1\n',
    { words: ['0.1 0.3 good', '0.3 0.5 day'] },
  ],
  ['call.ctm', 'u A 0 1 yes\nu B 0.5 1 no\n', { 'A - words': ['0 1 yes'], 'B - words': ['0.5 1.5 no'] }],
  [
    'openai.json',
    json({
      segments: [
        {
          start: 0,
          end: 1,
          text: ' A day.',
          words: [
            { word: ' A', start: 0.2, end: 0.2 },
            { word: ' day.', start: 0.2, end: 1 },
          ],
        },
      ],
    }),
    { utterances: ['0 1 A day.'], words: ['0.2 0.201 A', '0.201 1 day.'] },
  ],
  [
    'whisperx.json',
    json({
      segments: [
        {
          start: 0,
          end: 1,
          text: 'in 2014',
          speaker: 'S0',
          words: [{ word: 'in', start: 0, end: 0.5, score: 7 }, { word: '2014' }],
        },
      ],
    }).replace('7', 'NaN'),
    { 'S0 - utterances': ['0 1 in 2014'], 'S0 - words': ['0 0.5 in'] },
  ],
  [
    'cpp.json',
    json({ transcription: [{ offsets: { from: 100, to: 1100 }, text: ' hi' }] }),
    { utterances: ['0.1 1.1 hi'] },
  ],
  [
    'transformers.json',
    json({ chunks: [{ timestamp: [0, 2.5], text: ' hi' }] }),
    { utterances: ['0 2.5 hi'] },
  ],
  [
    'a.srt',
    '1\n00:00:01,000 --> 00:00:02,500\n<i>one</i>\n<unk>\n2\n00:00:02,000 --> 01:00:00,000\n42\n',
    { utterances: ['1 2.5 one <unk>'], 'utterances 2': ['2 3600 42'] },
  ],
  [
    'a.vtt',
    'WEBVTT\nKind: captions\n\nNOTE to self\nand more\n\nintro\n00:01.000 --> 00:02.000 align:left\n<v.loud Ann>R&amp;B <b>now</b></v>\n\n00:01.500 --> 00:03.000\n<v Bo>no\n',
    { 'Ann - utterances': ['1 2 R&B now'], 'Bo - utterances': ['1.5 3 no'] },
  ],
];

test.each(SAMPLES)('%s is read, however its lines end', (name, text, expected) => {
  for (const saved of [
    text,
    `\ufeff${text.replaceAll('\n', '\r\n')}\r\n`,
    text.trimEnd().replaceAll('\n', '\r'),
  ]) {
    const grid = read(name, saved);
    expect([contents(grid), grid.faults]).toEqual([expected, []]);
  }
});

test.each([
  ['a.lab', '0 1000000 a\n1000000 2OOOOOO b\n', /^2: "2OOOOOO" is no time/],
  ['a.lab', '0 1000000 a\n500000 2000000 b\n', /^2: This label starts before/],
  ['a.lab', '0 3050 h#\n3050 4559 sh\n', /^1: .*HTK counts in 100 ns/],
  ['a.lab', 'she had your dark suit\n', /^1: .*"intona align" takes a transcript/],
  ['a.lab', '#\n0.3 125 a\n0.2 125 b\n', /^3: This ends at 0.2 s, before it starts at 0.3 s/],
  ['a.lab', '#\n0,3 125 a\n', /^2: "0,3" is no time/],
  ['a.phn', '0 3050 h#\n3050 sh\n', /^2: A line has a first sample/],
  ['a.ctm', 'u 1 0 1 a\nu 1 1 b\n', /^2: A field is missing/],
  ['a.ctm', 'u 1 0 1 a\nv 1 0 1 b\n', /^1: It holds 2 recordings/],
  ['a.json', '{\n"segments": [\n{"start": 0 "end": 1}]}', /^3: This is not valid JSON: comma expected/],
  [
    'a.json',
    '{\n"segments": [\n{"start": 0, "end": null, "text": "a"}]}',
    /^3: This has no number for its "end"/,
  ],
  ['a.json', '{"words": [{"text": "a", "start": 250, "end": 650}]}', /^1: The words are too long/],
  ['a.json', '{"tiers": []}', /^1: There is no list of "segments"/],
  ['a.json', '['.repeat(100_000), /^1: The JSON is nested too deeply/],
  ['a.srt', '1\n00:00:01,000 -> 00:00:02,000\nhi\n', /^2: A cue's times are expected/],
  ['a.srt', '1\n00:00:01,000 --> 00:61:02,000\nhi\n', /^2: "00:61:02,000" is no time/],
  ['a.vtt', '00:01.000 --> 00:02.000\nhi\n', /^1: The file does not begin with WEBVTT/],
  ['a.srt', '', /^1: The file holds no timed label/],
])('a malformed %s gets its line and cause (%#)', (name, text, fault) => {
  expect(faultsOf(read(name, text))).toEqual([expect.stringMatching(fault)]);
});

test('whatever is read makes tiers that Praat holds', () => {
  const pieces = SAMPLES.flatMap(([, text]) => text.split(/(?<=\s)/));
  fc.assert(
    fc.property(
      fc.constantFrom(...SAMPLES),
      fc.array(fc.tuple(fc.nat(), fc.constantFrom(...pieces, '')), { maxLength: 4 }),
      ([name, text], swaps) => {
        const damaged = swaps.reduce(
          (own, [at, piece]) => own.with(at % own.length, piece),
          text.split(/(?<=\s)/),
        );
        const grid = read(name, damaged.join(''));
        expect(grid.tiers.filter((each) => each.labels.length > 0).every(isTidy)).toBe(true);
        expect(grid.tiers.length + grid.faults.length).toBeGreaterThan(0);
      },
    ),
    { numRuns: 1000 },
  );
});

test("samples count at their recording's rate, and convert says where it has none", () => {
  const labels = '0 4000 h#\n4000 8000 sh\n';
  const cwd = tempFolder({
    'a.phn': labels,
    'a.wav': encodeWav(new Float32Array(8000), 8000),
    'b.phn': labels,
  });
  const [a, b] = ['a.phn', 'b.phn'].map((name) => intona(['convert', name, '--to', 'json'], { cwd }));
  expect([a.json().xmax, a.stderr, b.json().xmax]).toEqual([1, '', 0.5]);
  expect(b.stderr).toContain('16 kHz');
});

test('a TextGrid is one whatever its name', () => {
  expect(read('a.lab', tier('0 1 "a"')).form).toBe('long');
});

test('convert writes a grid for each recording, and nothing for a malformed file', () => {
  const cwd = tempFolder({
    'all.txt': 'u 1 0 1 a\n../v 1 0 1 b\n',
    'bad.ctm': 'u 1 0 1 a\nv 1 0 x b\nv 1 0 1 b\n',
  });
  expect(
    intona(['convert', 'all.txt', '--from', 'ctm', '--to', 'long', '--out', 'grids'], { cwd }).status,
  ).toBe(0);
  expect(readdirSync(join(cwd, 'grids'))).toEqual(['_._v.TextGrid', 'u.TextGrid']);
  const bad = intona(['convert', 'bad.ctm', '--to', 'long', '--out', 'none'], { cwd });
  expect([bad.status, bad.stderr]).toEqual([2, expect.stringContaining('bad.ctm:2: "x" is no time')]);
  expect(readdirSync(cwd)).not.toContain('none');
  expect(intona(['check', '.', '--no-models', '--format', 'json'], { cwd }).json()).toMatchObject({
    files: 2,
    findings: [],
  });
});
