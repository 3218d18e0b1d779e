// The files were trained on the example corpus by earlier releases, which also predicted these labels.
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { intona } from '../support/cli';
import { tempFolder } from '../support/temp';

const FOLDER = resolve('test/fixtures/models-v1');
const stored = (name: string) => readFileSync(join(FOLDER, name));
const modelPath = (name: string) =>
  join(tempFolder({ model: gunzipSync(stored(`${name}.model.gz`)) }), 'model');

test.each([
  ['break', 'break', 2],
  // That release averaged its two networks' log odds, and we average their probabilities.
  ['break-network', 'break', 1.3],
  ['prominence', 'prominence', 2],
  ['tone', 'tone', 2],
  ['tone-cdm', 'tone', 2],
  ['break-cdm', 'break', 2],
])('the %s model of version 1 predicts as it did', (name, kind, digits) => {
  const rows = intona(['predict', kind, FOLDER, '--model', modelPath(name), '--format', 'json']).json();
  const before = JSON.parse(stored(`${name}.predicted.json`).toString());
  expect(rows.map(({ label, probability }) => [label, probability])).toEqual(
    before.map(([label, probability]) => [label, expect.closeTo(probability, digits)]),
  );
});

// Its label model has fewer measures and sources. Its tone model, of a made-up language, has no counts of letters.
test.each(['label', 'tone'])('a %s model of release 0.2.0 predicts as it did', (kind) => {
  const folder = resolve(`test/fixtures/${kind}-model`);
  const model = join(
    tempFolder({ model: gunzipSync(readFileSync(join(folder, `${kind}.model.gz`))) }),
    'model',
  );
  const rows = intona(['predict', kind, folder, '--model', model, '--format', 'json']).json();
  const before = JSON.parse(readFileSync(join(folder, `${kind}.predicted.json`), 'utf8'));
  expect(rows.map(({ label, probability }) => [label, probability])).toEqual(
    before.map(([label, probability]) => [label, expect.closeTo(probability, 3)]),
  );
});

test('a melody model of version 1 finds neighbours', () => {
  const options = ['--all', '--unit', 'word', '--top', '1', '--format', 'json'];
  const run = intona(['similar', FOLDER, ...options, '--model', modelPath('melody')]);
  expect(run.json()[0].neighbours).toMatchObject([{ start: 5.578, similarity: expect.closeTo(0.825, 1) }]);
});
