import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { Corpus } from '../../../server/src/corpus/corpus';
import { nodeHost } from '../../../server/src/host';
import {
  isFragileInEditor,
  renameOnDisk,
  undoRewrites,
} from '../../../server/src/service/editing/rename-on-disk';
import { renameEdits, usesIn } from '../../../server/src/service/editing/uses';
import { writeBinaryGrid } from '../../../server/src/textgrid/binary';
import { readGrid } from '../../../server/src/textgrid/read';
import { tier } from '../../support/grids';
import { tempFolder } from '../../support/temp';

const text = (label: string, other = 'é') => tier(`0 1 "${other}"`, `1 2 "${label}"`);
const SUBJECT = { tierName: 'words', label: 'old' };
const renameTo = (text) => (annotation) => renameEdits(annotation, usesIn(annotation.grid, SUBJECT), text);

const FRAGILE = {
  latin1: (label) => Buffer.from(text(label), 'latin1'),
  gbk: (label) => iconv.encode(text(label, '中'), 'gbk'),
  binary: (label) => Buffer.from(writeBinaryGrid(readGrid(text(label)))),
  'mixed line ends': (label) => Buffer.from(text(label).replace('\n', '\r\n')),
  'bare CR': (label) => Buffer.from(text(label).replaceAll('\n', '\r')),
  'UTF-16 without a mark': (label) => iconv.encode(text(label), 'utf-16be'),
};

function corpusOf(bytes: Uint8Array, config = '{}') {
  const folder = tempFolder({ 'a.TextGrid': bytes, 'intona.json': config });
  return { corpus: new Corpus(nodeHost(), [folder]), path: join(folder, 'a.TextGrid') };
}

test.each(Object.entries(FRAGILE))('a file in %s is renamed on disk, and restored', (kind, bytesOf) => {
  const { corpus, path } = corpusOf(bytesOf('old'), kind === 'gbk' ? '{"encoding": "gbk"}' : '{}');
  expect(isFragileInEditor(corpus.annotation(path))).toBe(true);
  const { rewrites } = renameOnDisk(corpus, [path], renameTo('newer'));
  expect(readFileSync(path)).toEqual(bytesOf('newer'));
  undoRewrites(corpus, rewrites);
  expect(readFileSync(path)).toEqual(bytesOf('old'));
});

test("Praat's own UTF-16, and CRLF, are left to the editor", () => {
  const { corpus, path } = corpusOf(
    iconv.encode(text('old').replaceAll('\n', '\r\n'), 'utf-16be', { addBOM: true }),
  );
  expect(isFragileInEditor(corpus.annotation(path))).toBe(false);
});

test('a label that the encoding lacks leaves the file as it is', () => {
  const { corpus, path } = corpusOf(FRAGILE.latin1('old'));
  expect(renameOnDisk(corpus, [path], renameTo('ɔ')).failures).toEqual([
    expect.stringMatching(/a.TextGrid.*has no "ɔ"/),
  ]);
  expect(readFileSync(path)).toEqual(FRAGILE.latin1('old'));
});

test('undo spares a file that has changed since', () => {
  const { corpus, path } = corpusOf(FRAGILE.latin1('old'));
  const { rewrites } = renameOnDisk(corpus, [path], renameTo('newer'));
  writeFileSync(path, FRAGILE.latin1('mine'));
  expect(undoRewrites(corpus, rewrites).failures).toHaveLength(1);
  expect(readFileSync(path)).toEqual(FRAGILE.latin1('mine'));
});
