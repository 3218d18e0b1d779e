import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { intona } from '../support/cli';
import { LABELS_ALONE, plantedAt, plantLabels } from '../support/labels';
import { tempFolder } from '../support/temp';

test('wrong accents fill the top of their tier, little else is shown, and other tiers are accounted for', () => {
  const folder = tempFolder();
  const planted = plantLabels('accents', folder, { seed: 7 });
  writeFileSync(join(folder, 'intona.json'), LABELS_ALONE);
  const run = intona(['check', folder, '--format', 'json', '--suspects', `${planted.length}`]);
  const flags = run.json().findings.filter(({ rule }) => rule === 'suspect-label');
  const [accents, edges] = ['phono', 'rhythmic'].map((name) => flags.filter(({ tier }) => tier === name));
  expect([accents.length, edges.length, flags.length]).toEqual(
    [1, 1, 2].map((times) => times * planted.length),
  );
  const hits = plantedAt(accents, planted);
  expect(hits.filter(Boolean).length / planted.length).toBeGreaterThan(0.7);
  const others = [...accents.filter((_, at) => !hits[at]), ...edges];
  expect(others.filter(({ severity }) => severity !== 'hint').length).toBeLessThan(0.05 * 949);
  expect(run.stderr).toContain('"vowel": not judged');
});
