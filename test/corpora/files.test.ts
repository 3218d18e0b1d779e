import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Annotation } from '../../server/src/corpus/annotation';
import { Inventory } from '../../server/src/corpus/inventory';
import { GRID_FORMS } from '../../server/src/protocol/conversion';
import { fixAll } from '../../server/src/service/check/fixes';
import { convertedFile } from '../../server/src/service/versions/convert';
import { asPraatHolds } from '../../server/src/textgrid/convert';
import { encodeText, readGridFile } from '../../server/src/textgrid/file';
import type { GridData } from '../../server/src/textgrid/grid';
import { readPitchFile } from '../../server/src/textgrid/pitch-file';
import { corpusPath } from '../support/corpora';
import { contentOf } from '../support/grids';
import { savedByPraat } from '../support/praat';
import { damagedTexts } from '../textgrid/damage';
import { errorsIn, isReadAsInPraat, probes } from '../textgrid/probes';

const filesIn = (set: string, pattern: RegExp) =>
  readdirSync(corpusPath(set), { recursive: true, encoding: 'utf8' })
    .filter((name) => pattern.test(name))
    .map((name) => ({ name, bytes: readFileSync(corpusPath(set, name)) }));
const annotationOf = (bytes: Uint8Array) => new Annotation('test.TextGrid', readGridFile(bytes), {});
/** Through JSON, since Praat's binary form has no -0. */
const asJson = (data: GridData) => JSON.parse(JSON.stringify(contentOf(data)));
const heldBy = (bytes: Uint8Array) => asJson(asPraatHolds(readGridFile(bytes).grid));
/** Praat crashes on it. */
const isAbsent = (bytes: Uint8Array) => /<absent>/i.test(Buffer.from(bytes).toString('latin1'));

const publicFiles = filesIn('textgrids/files', /\.TextGrid$/).map((file) => ({
  ...file,
  praat: JSON.parse(readFileSync(corpusPath('textgrids/expected', `${file.name}.json`), 'utf8')),
}));
const realGrids = [
  ...filesIn('unusual', /(0|1|2|5|sm)\.TextGrid$/),
  ...filesIn('databaker-layout', /\.interval$/),
];

test('a public file gets an error exactly if Praat refuses it or reads it otherwise', () => {
  expect(publicFiles).toHaveLength(162);
  for (const { name, bytes, praat } of publicFiles)
    expect.soft(errorsIn(bytes).length > 0, name).toBe(!isReadAsInPraat(bytes, praat));
});

test('all four forms are written as Praat writes them, byte for byte', () => {
  // Praat cannot read back its own chronological form of a grid without tiers, nor the U+2028 of "ls8" in UTF-16.
  const sound = [...publicFiles, ...probes, ...realGrids].filter(
    ({ name, bytes }) => errorsIn(bytes).length === 0 && heldBy(bytes).tiers.length > 0 && name !== 'ls8',
  );
  expect(sound.length).toBeGreaterThan(200);
  const saved = savedByPraat(
    sound.map(({ bytes }) => bytes),
    [...GRID_FORMS],
  );
  sound.forEach(({ name, bytes }, at) => {
    const annotation = annotationOf(bytes);
    GRID_FORMS.forEach((form, index) =>
      expect
        .soft(saved[at]?.[index].equals(convertedFile(annotation, form).bytes), `${name}, ${form}`)
        .toBe(true),
    );
  });
});

test('a damaged text without an error is read as in Praat', () => {
  const count = Number(process.env.FUZZ_ROUNDS ?? 3000);
  const files = Array.from(damagedTexts(count), (text) => Buffer.from(text)).filter(
    (bytes) => errorsIn(bytes).length === 0,
  );
  expect(files.length).toBeGreaterThan(count / 10);
  savedByPraat(files, ['binary']).forEach((saved, at) => {
    const isChronological = readGridFile(files[at]).grid.form === 'chronological';
    const held = saved && (isChronological ? asJson(readGridFile(saved[0]).grid) : heldBy(saved[0]));
    expect.soft(held, JSON.stringify(files[at].toString())).toEqual(heldBy(files[at]));
  });
});

test('after the fixes, Praat reads every label of a faulty file', () => {
  const faulty = [
    ...publicFiles,
    ...probes,
    ...filesIn('faults', /\.TextGrid$/),
    ...filesIn('french-prominence', /\.TextGrid$/),
  ]
    .filter(({ bytes }) => errorsIn(bytes).length > 0)
    .map(({ name, bytes }) => {
      const before = annotationOf(bytes);
      const after = fixAll(before, new Inventory(), true);
      return { name, before, fixed: encodeText(after.text, after.file) };
    });
  const unmended = faulty.filter(({ fixed }) => errorsIn(fixed).length > 0 || isAbsent(fixed));
  expect.soft(unmended.map(({ name }) => name)).toEqual(['concat', 'empty']);
  const mended = faulty.filter((file) => !unmended.includes(file));
  const countLabels = ({ tiers }) =>
    tiers.flatMap(({ labels }) => labels.filter((label) => label.trim())).length;
  savedByPraat(
    mended.map(({ fixed }) => fixed),
    ['binary'],
  ).forEach((saved, at) => {
    const { name, before, fixed } = mended[at];
    expect.soft(saved && heldBy(saved[0]), name).toEqual(heldBy(fixed));
    expect.soft(countLabels(readGridFile(fixed).grid), name).toBe(countLabels(before.grid));
  });
});

test('a PitchTier or Pitch reads alike in the long, short and binary forms that Praat saves', () => {
  const files = [
    ...filesIn('textgrids/files', /\.Pitch(Tier)?$/),
    ...filesIn('unusual', /\.PitchTier$/),
  ].filter(({ name }) => !name.includes('headerless'));
  expect(files).toHaveLength(14);
  savedByPraat(
    files.map(({ bytes }) => bytes),
    ['long', 'short', 'binary'],
  ).forEach((saved, at) => {
    const { name, bytes } = files[at];
    for (const form of saved) expect.soft(readPitchFile(form), name).toEqual(readPitchFile(bytes));
  });
});

test('a headerless spreadsheet has the points of the PitchTier that it was saved from', () => {
  const [rows, tier] = filesIn('textgrids/files', /H_(headerlessSpread|spread)Sheet/).map(({ bytes }) =>
    readPitchFile(bytes),
  );
  expect([rows.times.length, rows.times, rows.hz]).toEqual([209, tier.times, tier.hz]);
});
