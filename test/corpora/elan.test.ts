import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readEaf } from '../../server/src/formats/elan/read';
import { writeEaf } from '../../server/src/formats/elan/write';
import { inferLayout } from '../../server/src/prosody/layout';
import { CORPORA, corpusPath } from '../support/corpora';

const read = (name) => readEaf(readFileSync(corpusPath('elan', name), 'utf8'));
const labelsOf = ({ tiers }) => tiers.map(({ labels }) => labels.filter(Boolean));

test.skipIf(!CORPORA)('every annotation that has times is read, and comes back from our own EAF', () => {
  for (const name of readdirSync(corpusPath('elan'))) {
    const grid = read(name);
    const written = grid.text.match(/<ANNOTATION_VALUE>(?!<\/)/g).length;
    const dangling = grid.faults.filter(({ message }) => message.startsWith('It refers')).length;
    expect(labelsOf(grid).flat().length, name).toBe(written - dangling);
    expect(labelsOf(readEaf(writeEaf(grid).text)), name).toEqual(labelsOf(grid));
  }
});

test.skipIf(!CORPORA).each([
  ['ag-t1.eaf', ['interviewer transcript', 'participant transcript']],
  [
    'ag-test_utterance_word.eaf',
    ['interviewer transcript', 'participant transcript', 'interviewer words', 'participant words'],
  ],
  ['audiolabel-v2test.eaf', ['PP transcript', 'PP words']],
])('%s opens with its speakers and roles', (name, roles) => {
  expect(
    inferLayout(read(name), {}).tiers.flatMap(({ speaker, role }) => (role ? `${speaker} ${role}` : [])),
  ).toEqual(roles);
});
