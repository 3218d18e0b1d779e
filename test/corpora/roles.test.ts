import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { inferLayout } from '../../server/src/prosody/layout';
import { readGridFile } from '../../server/src/textgrid/file';
import { CORPORA, corpusPath } from '../support/corpora';

test.skipIf(!CORPORA).each([
  ['mandarin-50', { words: 'Word', phones: 'Phon' }],
  ['mandarin-breaks', { syllables: 'pinyin', characters: 'characters', breaks: 'breaks' }],
  ['mandarin-tones', { words: 'words', phones: 'phones' }],
  ['english-read', { words: 'words', phones: 'phones' }],
  ['english-tunes', { words: 'words', phones: 'phones' }],
  ['french-prominence', { words: 'word', syllables: 'syllabe', phones: 'phone', prominence: 'prom' }],
])('%s has its roles by name and, nearly always, by contents alone', (set, expected) => {
  const grids = readdirSync(corpusPath(set), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.TextGrid'))
    .slice(0, 500)
    .map((name) => readGridFile(readFileSync(corpusPath(set, name))).grid);
  const shareRight = (nameOf) =>
    grids.filter(({ start, end, tiers }) => {
      const renamed = tiers.map(({ kind, name, starts, ends, labels }) => ({
        kind,
        name: nameOf(name),
        start,
        end,
        starts,
        ends,
        labels,
      }));
      const [roles] = inferLayout({ start, end, tiers: renamed }, {}).roles;
      return Object.entries(expected).every(([role, name]) => tiers[roles[role]]?.name === name);
    }).length / grids.length;
  expect(shareRight((name) => name)).toBe(1);
  expect(shareRight(() => 'tier')).toBeGreaterThanOrEqual(0.99);
});
