import { symlinkSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parseConfig } from '../../server/src/corpus/config-file';
import { Corpus } from '../../server/src/corpus/corpus';
import { isAudioGuessed } from '../../server/src/corpus/entry';
import { nodeHost } from '../../server/src/host';
import { grid, tier } from '../support/grids';
import { tempFolder } from '../support/temp';

const corpusAt = (...roots) => new Corpus(nodeHost(), roots);
const emptyFiles = (names) => tempFolder(Object.fromEntries(names.map((name) => [name, ''])));

/** The audio of each grid under `root`, given the files that exist. */
function pairs(names, root = '.') {
  const folder = emptyFiles(names);
  const entries = corpusAt(join(folder, root)).entries();
  return Object.fromEntries(
    entries.map(({ path, audioPath }) => [relative(folder, path), audioPath && relative(folder, audioPath)]),
  );
}

describe('pairing', () => {
  test('prefers lossless audio beside the grid, in any letter case and Unicode form', () => {
    expect(pairs(['a.textgrid', 'a.mp3', 'a.WAV', 'wav/a.wav', 'é.TextGrid', 'e\u0301.flac'])).toEqual({
      'a.textgrid': 'a.WAV',
      'é.TextGrid': 'e\u0301.flac',
    });
  });

  test('finds a parallel folder, even outside the root, and keeps speakers apart', () => {
    const names = ['grids/ann/1.TextGrid', 'grids/bo/1.TextGrid', 'wavs/ann/1.wav', 'wavs/bo/1.wav'];
    expect(pairs(names, 'grids')).toEqual({
      'grids/ann/1.TextGrid': 'wavs/ann/1.wav',
      'grids/bo/1.TextGrid': 'wavs/bo/1.wav',
    });
  });

  test('finds the only file of that name in a folder of any name', () => {
    expect(pairs(['aligned/x.TextGrid', 'day 1/tapes/x.flac'])).toEqual({
      'aligned/x.TextGrid': 'day 1/tapes/x.flac',
    });
  });

  test.each([
    ['x-checked.TextGrid', 'x.wav'],
    ['x.wav.TextGrid', 'x.wav'],
    ['sa1.TextGrid', 'SA1.WAV'],
    ['a/F1_x.TextGrid', 'wav/F1_x_16k.sph'],
    ['x_aligned.TextGrid', 'tapes/x-mono.m4a'],
  ])('pairs %s with %s', (grid, audio) => {
    expect(pairs([grid, audio, 'y.wav'])).toEqual({ [grid]: audio });
  });

  test.each([
    ['SOFA', '$/TextGrid/1', '$/1.wav'],
    ['EMU', 'grids/$/1', 'db/$_ses/1_bndl/1.wav'],
    ['JVS', '$/read/lab/mon/1', '$/read/wav24kHz16bit/1.wav'],
    ['MFA, in one folder', 'out/$_1', 'corpus/$/1.wav'],
    ['folders named for both', '$_grids/1', '$_wav/1.wav'],
    ['a lab', 'Transcripts/$/1', 'Originals/$/Session 1/1.wav'],
    ['a folder for each utterance', '$/1/labels', '$/1/audio.wav'],
    ['VCTK', 'grids/$/$_1', 'wav48/$/$_1_mic1.flac', 'wav48/$/$_1_mic2.flac'],
  ])("keeps two speakers' files apart in the layout of %s", (_tool, gridName, ...recordings) => {
    const ofEach = (name) => ['ann', 'bo'].map((speaker) => name.replaceAll('$', speaker));
    const found = pairs([`${gridName}.TextGrid`, ...recordings].flatMap(ofEach));
    expect(Object.values(found)).toEqual(ofEach(recordings[0]));
  });

  test("a grid without its recording does not take another speaker's without a grid", () => {
    const found = pairs(['a/ann/1.TextGrid', 'a/bo/2.TextGrid', 'b/bo/1.wav', 'b/bo/2.wav', 'b/ann/3.wav']);
    expect(Object.values(found)).toEqual([undefined, 'b/bo/2.wav']);
  });

  test('tells numbered speakers from numbered sessions by the order of their folders', () => {
    const folders = ['1/1', '1/2', '2/1', '2/2'];
    const found = pairs(folders.flatMap((folder) => [`a/${folder}/x.TextGrid`, `b/${folder}/x.wav`]));
    expect(Object.values(found)).toEqual(folders.map((folder) => `b/${folder}/x.wav`));
  });

  test('a recording in folders that are only named alike must be as long as the grid', () => {
    const names = ['a/bo_1/x.TextGrid', 'a/cy_1/x.TextGrid', 'b/bo_2/x.wav', 'b/cy_1/x.wav'];
    expect(corpusAt(emptyFiles(names)).entries().map(isAudioGuessed)).toEqual([true, false]);
  });

  test("so must one in another speaker's folder, where a speaker has no recordings at all", () => {
    const names = ['a/ann/1.TextGrid', 'a/bo/2.TextGrid', 'b/bo/1.wav', 'b/bo/2.wav'];
    expect(corpusAt(emptyFiles(names)).entries().map(isAudioGuessed)).toEqual([true, false]);
  });

  test.each([
    [['ann/1.TextGrid', 'bo/1.wav']],
    [['ann_grids/1.TextGrid', 'bo_wav/1.wav']],
    [['grids/1.TextGrid', 'ann_wav/1.wav', 'bo_wav/1.wav']],
  ])('so must the recording in %j', (names) => {
    expect(corpusAt(emptyFiles(names)).entries().map(isAudioGuessed)).toEqual([true]);
  });

  test.each([
    ['pre', 'post', false],
    ['session 1', 'session 2', false],
    ['mine', 'tapes', true],
  ])('grids of one length in %s take the recordings in %s: %s', (own, other, isTaken) => {
    const files = [1, 2].flatMap((at) => [
      [`${own}/${at}.TextGrid`, grid({ words: ['0 2 "a"'] })],
      [`${other}/${at}.wav`, ''],
    ]);
    const entries = corpusAt(tempFolder(Object.fromEntries(files))).entries();
    expect(entries.map(({ audioPath }) => audioPath !== undefined)).toEqual([isTaken, isTaken]);
  });

  test('an affix pairs only where nothing else could be meant', () => {
    expect(pairs(['x.TextGrid', 'x-ann.TextGrid', 'x.wav'])['x-ann.TextGrid']).toBe('x.wav');
    for (const others of [
      ['x_left.wav', 'x_right.wav'],
      ['x_b.wav', 'x_b.TextGrid'],
    ])
      expect(pairs(['x.TextGrid', ...others])['x.TextGrid']).toBeUndefined();
    expect(pairs(['take_1.TextGrid', 'take_2.wav'])['take_1.TextGrid']).toBeUndefined();
  });

  test("an F0 file may have an affix that the grid lacks, but a channel's is not the mix's", () => {
    const folder = emptyFiles(['x-checked.TextGrid', 'x.wav', 'PF_x.Pitch', 'y.TextGrid', 'y_ch2.PitchTier']);
    expect(
      corpusAt(folder)
        .entries()
        .map(({ pitchPath }) => pitchPath),
    ).toEqual([join(folder, 'PF_x.Pitch'), undefined]);
  });

  test('intona.json says where the files lie', () => {
    const pairing = { grid: 'v{name}', audio: '../tapes/{folder}/{name}b.wav' };
    const folder = tempFolder({
      'intona.json': JSON.stringify({ pairing }),
      'ann/v1.TextGrid': '',
      'ann/v1.wav': '',
      'tapes/ann/1b.wav': '',
    });
    expect(corpusAt(folder).entries()[0].audioPath).toBe(join(folder, 'tapes/ann/1b.wav'));
  });

  test.each([
    ['aligned/a', 'corrected/a', [2], [2], true],
    ['first', 'ann', [2, 3], [2, 3], true],
    ['bo', 'ann', [2, 3], [2, 3.5], false],
    ['bo', 'ann', [2, 2], [2, 2], false],
    ['ann/pre', 'ann/post', [2, 2], [2, 2], false],
    ['session1', 'session2', [2], [2], false],
    ['v1', 'v2', [2, 2], [2, 2], true],
  ])(
    '%s and %s, with grids of %j and %j s, share recordings: %s',
    (own, other, ownEnds, otherEnds, isLent) => {
      const grids = (folder, ends) =>
        ends.map((end, at) => [`${folder}/${at}.TextGrid`, grid({ words: [`0 ${end} "a"`] })]);
      const recordings = ownEnds.map((_, at) => [`${own}/${at}.wav`, '']);
      const folder = tempFolder(
        Object.fromEntries([...grids(own, ownEnds), ...grids(other, otherEnds), ...recordings]),
      );
      expect(corpusAt(folder).entry(join(folder, other, '0.TextGrid')).audioPath).toBe(
        isLent ? join(folder, own, '0.wav') : undefined,
      );
    },
  );

  test("never takes another grid's recording, nor guesses between two", () => {
    expect(pairs(['ann/1.TextGrid', 'bo/1.TextGrid', 'bo/1.wav'])['ann/1.TextGrid']).toBeUndefined();
    expect(pairs(['grids/1.TextGrid', 'ann/1.wav', 'bo/1.wav'])['grids/1.TextGrid']).toBeUndefined();
  });
});

test('a link that loops is followed once, and a broken one is still listed', () => {
  const folder = emptyFiles(['a/x.TextGrid', 'a/._x.TextGrid', '.git/y.TextGrid']);
  symlinkSync(folder, join(folder, 'a/loop'));
  symlinkSync('nowhere', join(folder, 'gone.TextGrid'));
  const corpus = corpusAt(folder);
  expect(corpus.files.grid.map((path) => corpus.nameOf(path))).toEqual(['a/x.TextGrid', 'gone.TextGrid']);
});

test('the nearest intona.json applies, unmerged', () => {
  const folder = tempFolder({
    'intona.json': '{"encoding": "gbk"}',
    'b/intona.json': '\ufeff{"profiles": ["mfa"],} // ours',
  });
  expect(corpusAt(folder).config(join(folder, 'a/c/x.TextGrid'))).toEqual({ encoding: 'gbk' });
  expect(corpusAt(folder).config(join(folder, 'b/x.TextGrid'))).toEqual({ profiles: ['mfa'] });
});

test.each([
  ['{"tiers": {"word": "w"}}', '"w"', '"tiers.word" is not a setting'],
  ['{"rules": {"interval-gap": "no"}}', '"no"', '"rules.interval-gap" has the wrong value'],
  ['{"encoding" "gbk"}', '"gbk"', 'not valid JSON: colon expected'],
  ['[]', '[]', 'must be a JSON object'],
])('the fault in %s is named and placed', (text, place, message) => {
  const { fault, config } = parseConfig(text);
  expect(fault.message).toContain(message);
  expect(text.slice(fault.span.start, fault.span.end)).toBe(place);
  expect(config).toEqual({});
});

test("an open document hides the disk's text but keeps its encoding", () => {
  const folder = tempFolder({ 'x.TextGrid': Buffer.from(tier('0 1 "é"'), 'latin1') });
  const [corpus, path] = [corpusAt(folder), join(folder, 'x.TextGrid')];
  const label = () => corpus.annotation(path).grid.tiers[0].labels[0];
  corpus.setOpen(path, () => tier('0 1 "typed"'));
  expect([label(), corpus.annotation(path).file.encoding]).toEqual(['typed', 'iso-8859-1']);
  corpus.setClosed(path);
  expect(label()).toBe('é');
  writeFileSync(path, tier('0 1 "saved elsewhere"'));
  expect(label()).toBe('saved elsewhere');
});
