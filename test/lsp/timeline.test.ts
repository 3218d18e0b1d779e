import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { applyEdits } from '../../server/src/base/span';
import { encodeWav } from '../../server/src/signal/wav';
import { readGrid } from '../../server/src/textgrid/read';
import { writeGrid } from '../../server/src/textgrid/write';
import { encodePcm, tone } from '../signal/support';
import { grid } from '../support/grids';
import { startServer } from '../support/lsp';
import { tempFolder } from '../support/temp';

const TEXT = `${grid({ words: ['0 1.0 "妈"', '1.0 2.00 "b"'], marks: ['0.5 "x"'] })}! a comment\n`;
const GAP = TEXT.replace('xmin = 1.0', 'xmin = 1.2');
/** Silence, and then a second of a 200 Hz buzz. */
const SOUND = encodeWav(
  Float32Array.from({ length: 32000 }, (_, i) => (i < 16000 ? 0 : (i % 80) / 160 - 0.25)),
  16000,
);

let folder: string;
let server: Awaited<ReturnType<typeof startServer>>;
const ask = (name, file, params = {}) =>
  server.request(`intona/timeline/${name}`, { uri: server.uri(file), ...params });
const asPraatSaves = (text) =>
  Buffer.from(`\ufeff${writeGrid(readGrid(text), 'long')}`, 'utf16le').toString('base64');
const takeFromPraat = (file, text) =>
  ask('takeFromPraat', file, { before: asPraatSaves(TEXT), after: asPraatSaves(text) });

beforeAll(async () => {
  folder = tempFolder({
    'a.TextGrid': TEXT,
    'a.wav': SOUND,
    'b.TextGrid': TEXT,
    'b.wav': 'no sound',
    'gap.TextGrid': GAP,
    'x-checked.TextGrid': grid({ words: ['0 1 "a"'] }),
    'x.wav': SOUND,
    'talk.TextGrid': grid({ 'Ann - words': ['0 1 ""', '1 2 "yes"'], 'Bo - words': ['0 1 "no"', '1 2 ""'] }),
    'talk.wav': encodePcm(
      [tone((sec) => (sec < 1.2 ? 110 : 0), 2, 8000), tone((sec) => (sec > 0.8 ? 250 : 0), 2, 8000)],
      { container: 'RIFF', bytes: 2, rate: 8000 },
    ),
    'old/c.TextGrid': iconv.encode(TEXT, 'gbk'),
    'old/intona.json': '{ "encoding": "gbk" }',
  });
  server = await startServer(folder, { settings: { analyseAudio: false } });
  await server.open('a.TextGrid');
});
afterAll(() => server.stop());

test('moving a boundary changes two numbers, and only in the version that was shown', async () => {
  const { version } = await ask('grid', 'a.TextGrid');
  const changes = [{ kind: 'moveEdge', tier: 0, item: 0, edge: 'end', time: 1.25 }];
  const edits = (await ask('edit', 'a.TextGrid', { version, changes })).map(({ from, to, text }) => ({
    start: from,
    end: to,
    text,
  }));
  expect(applyEdits(TEXT, edits)).toBe(TEXT.replaceAll('= 1.0 ', '= 1.25 '));
  await expect(ask('edit', 'a.TextGrid', { version: version + 1, changes })).rejects.toThrow('text changed');
});

test('the text and the time axis map to each other', async () => {
  const from = TEXT.indexOf('"b"') + 1;
  expect(await ask('placeAt', 'a.TextGrid', { from, to: from })).toMatchObject({ start: 1, end: 2, tier: 0 });
  expect(await ask('labelRange', 'a.TextGrid', { tier: 0, item: 1 })).toEqual({ from, to: from + 1 });
  expect(await ask('placeAt', 'a.TextGrid', { from: 0, to: 0 })).toBeNull();
});

test('a finding has its place in time', async () => {
  await server.open('gap.TextGrid');
  const flags = await ask('flags', 'gap.TextGrid');
  expect(flags.find(({ rule }) => rule === 'interval-gap')).toMatchObject({
    tierIndex: 0,
    start: 1,
    end: 1.2,
  });
});

test('sound, tiles and F0 are those of the stretch', async () => {
  const wav = Buffer.from(await ask('sound', 'a.TextGrid', { start: 1.5, end: 9 }), 'base64');
  expect(wav.subarray(44).equals(SOUND.subarray(44 + 2 * 24000))).toBe(true);

  for (const columns of [4, 64]) {
    const tile = await ask('tile', 'a.TextGrid', { start: 0, end: 2, columns, withSpectrogram: true });
    const peaks = new Int16Array(Uint8Array.from(Buffer.from(tile.peaks, 'base64')).buffer);
    expect([peaks.length, peaks[1], Math.round(peaks.at(-1) / 1000)]).toEqual([2 * columns, 0, 8]);
    expect(tile.spectrogram !== undefined).toBe(columns === 64);
  }
  const { frames } = await ask('pitch', 'a.TextGrid', { start: 0, end: 2, pixels: 1000 });
  expect(frames.length).toBeGreaterThan(90);
  expect(frames.filter(({ time, hz }) => time < 0.95 || Math.abs(hz - 200) > 8)).toEqual([]);
});

test('a grid without usable sound says why', async () => {
  expect((await ask('sources', 'gap.TextGrid')).silence).toContain('gap.wav');
  expect((await ask('sources', 'b.TextGrid')).silence).toContain('b.wav cannot be used');
});

test("a recording that seems to be another grid's is neither shown nor played", async () => {
  expect((await ask('sources', 'x-checked.TextGrid')).silence).toMatch(/another grid's/);
  await expect(ask('sound', 'x-checked.TextGrid', { start: 0, end: 1 })).rejects.toThrow(/another grid's/);
});

test('a corrected PitchTier is what is drawn afterwards', async () => {
  const { after, before } = await ask('correctPitch', 'a.TextGrid', {
    start: 1.5,
    end: 2,
    correction: 'halve',
  });
  expect(before).toBeUndefined();
  writeFileSync(join(folder, 'a.PitchTier'), Buffer.from(after, 'base64'));
  await ask('pitchFileChanged', 'a.TextGrid');
  const { frames } = await ask('pitch', 'a.TextGrid', { start: 1.2, end: 1.8, pixels: 1000 });
  expect([frames[0].hz, frames.at(-1).hz].map(Math.round)).toEqual([200, 100]);
});

test("with a channel for each speaker, the speaker's own F0 is drawn and corrected", async () => {
  const hzAt = async (time, channel?) => {
    const { frames } = await ask('pitch', 'talk.TextGrid', { start: 0, end: 2, pixels: 1000, channel });
    return Math.round(frames.find((frame) => frame.time > time).hz / 5) * 5;
  };
  const halve = (start, end) => ask('correctPitch', 'talk.TextGrid', { start, end, correction: 'halve' });
  expect([await hzAt(0.9), await hzAt(1.1), await hzAt(0.9, 1), await hzAt(1.1, 0)]).toEqual([
    110, 250, 250, 110,
  ]);
  await expect(halve(0.5, 1.5)).rejects.toThrow('Choose a channel');

  const { uri, after, isAnalysed } = await halve(1.05, 1.15);
  expect([uri, isAnalysed]).toEqual([server.uri('talk_ch2.PitchTier'), true]);
  writeFileSync(join(folder, 'talk_ch2.PitchTier'), Buffer.from(after, 'base64'));
  await ask('pitchFileChanged', 'talk.TextGrid');
  expect([await hzAt(1.1), await hzAt(1.1, 0), await hzAt(1.5)]).toEqual([125, 110, 250]);

  // Ten frames an octave down look just like a tracker's error.
  const { stylised } = await ask('pitch', 'talk.TextGrid', { start: 1.08, end: 1.12, pixels: 1000 });
  expect(stylised.map(({ hz }) => Math.round(hz / 5) * 5)).toEqual([125, 125, 125, 125]);
  expect(await ask('octaveErrors', 'talk.TextGrid')).toEqual([]);
});

test('the next grid is the next by name', async () => {
  expect(await ask('nextGrid', 'a.TextGrid', { direction: 1 })).toBe(server.uri('b.TextGrid'));
  expect(await ask('nextGrid', 'a.TextGrid', { direction: -1 })).toBeNull();
});

test("Praat's changes come back without its encoding, layout or digits", async () => {
  expect(await ask('textForPraat', 'old/c.TextGrid')).toBe(TEXT);
  expect(await takeFromPraat('old/c.TextGrid', TEXT.replace('"b"', '"马"'))).toEqual([]);
  expect(readFileSync(join(folder, 'old/c.TextGrid'))).toEqual(
    iconv.encode(TEXT.replace('"b"', '"马"'), 'gbk'),
  );
});

test('what was typed while Praat was open is kept, and a clash is named', async () => {
  await server.open('b.TextGrid');
  await server.type('b.TextGrid', '"x"', '"y"');
  await takeFromPraat('b.TextGrid', TEXT.replace('"b"', '"c"'));
  expect(server.text('b.TextGrid')).toBe(TEXT.replace('"b"', '"c"').replace('"x"', '"y"'));
  expect(await takeFromPraat('b.TextGrid', TEXT.replace('"x"', '"z"'))).toEqual([
    expect.stringContaining('"marks" at 0.500 s'),
  ]);
  expect(server.text('b.TextGrid')).toMatch(/"y"[^]*"z"/);
});

test('a grid with a syntax fault is neither edited nor sent to Praat', async () => {
  await server.type('a.TextGrid', '"b"', '"b');
  const { version, obstacle } = await ask('grid', 'a.TextGrid');
  expect(obstacle.message).toMatch(/^Line \d+/);
  const changes = [{ kind: 'setLabel', tier: 0, item: 0, label: 'a' }];
  await expect(ask('edit', 'a.TextGrid', { version, changes })).rejects.toThrow(obstacle.message);
  await expect(ask('textForPraat', 'a.TextGrid')).rejects.toThrow(obstacle.message);
});

test('a folder that is not trusted has tiers, but no sound and no charts', async () => {
  await server.notify('workspace/didChangeConfiguration', {
    settings: { intona: { analyseAudio: false, isRestricted: true } },
  });
  expect((await ask('grid', 'gap.TextGrid')).tiers).toHaveLength(2);
  expect(await ask('sources', 'a.TextGrid')).toEqual({ silence: expect.stringContaining('Restricted Mode') });
  await expect(ask('sound', 'a.TextGrid', { start: 0, end: 1 })).rejects.toThrow('Restricted Mode');
  const place = { uri: server.uri('a.TextGrid'), start: 0, end: 1 };
  const table = { query: '', uri: server.uri('table.csv') };
  for (const [method, params] of [
    ['chart', { kind: 'map', options: {} }],
    ['search', { query: 'f0>100Hz' }],
    ['export', table],
    ['export', { ...table, table: 'durations', frames: { hop: 256, rate: 22050 } }],
    ['similar', { example: { place } }],
    ['draft/kinds', {}],
  ])
    await expect(server.request(`intona/${method}`, params), method).rejects.toThrow('Restricted Mode');
  expect((await server.request('intona/export', { ...table, withF0: false })).rowCount).toBeGreaterThan(0);
});
