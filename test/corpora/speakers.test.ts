import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { intona } from '../support/cli';
import { CORPORA, corpusPath } from '../support/corpora';
import { tempFolder } from '../support/temp';

const NAMES = { F5: 'duarte', F6: 'lind', M4: 'ngata', M5: 'okoro' };
const PLACES = ['garden', 'kitchen'];

test.skipIf(!CORPORA).each([
  ['place/speaker/n', (name, at) => `${PLACES[at % 2]}/${name}/${at}`],
  ['speaker/place/n', (name, at) => `${name}/${PLACES[at % 2]}/${at}`],
  ['place/speaker_n', (name, at) => `${PLACES[at % 2]}/${name}_${at}`],
  ['place_speaker_n', (name, at) => `${PLACES[at % 2]}_${name}_${at}`],
  ['n_speaker', (name, at) => `${at}_${name}`],
])('real voices settle %s, where the names say nothing', (_layout, pathOf) => {
  const files = Object.entries(NAMES).flatMap(([speaker, name]) => {
    const folder = corpusPath('english-accents', speaker, 'sentence_modes');
    const stems = readdirSync(folder).flatMap((file) => /^(.*)\.TextGrid$/.exec(file)?.[1] ?? []);
    return stems
      .filter((_, at) => at % 5 === 0)
      .slice(0, 10)
      .flatMap((stem, at) =>
        ['TextGrid', 'flac'].map((extension) => [
          `${pathOf(name, at)}.${extension}`,
          readFileSync(`${folder}/${stem}.${extension}`),
        ]),
      );
  });
  const [speakers] = intona(['info', tempFolder(Object.fromEntries(files)), '--format', 'json']).json();
  expect(speakers.value).toBe('4 speakers: duarte, lind, ngata, okoro');
});

test.skipIf(!CORPORA).each([
  ['one voice', ['S0150', 'S0150', 'S0150'], /^1 speaker/],
  ['two voices', ['S0150', 'S0252'], /^2 speakers/],
])('folders of unknown names with %s', (_voices, speakers, expected) => {
  const files = speakers.flatMap((speaker, task) => {
    const folder = corpusPath('mandarin-tones', speaker);
    return readdirSync(folder)
      .sort()
      .slice(60 * task, 60 * task + 20)
      .map((file) => [
        `${['lombard', 'zahlen', 'nordwind'][task]}/${file.slice(11)}`,
        readFileSync(`${folder}/${file}`),
      ]);
  });
  const [found] = intona(['info', tempFolder(Object.fromEntries(files)), '--format', 'json']).json();
  expect(found.value).toMatch(expected);
});
