import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Annotation } from '../../server/src/corpus/annotation';
import { editedSpeeches } from '../../server/src/prosody/edited-speech';
import { inferLayout } from '../../server/src/prosody/layout';
import { buildSpeeches } from '../../server/src/prosody/structure';
import { synthesiseAccents, synthesiseCorpus } from '../../server/src/synthesis/example';
import { writeGrid } from '../../server/src/textgrid/write';

const [mandarin] = synthesiseCorpus({ files: 1, minDurationSec: 90 }).map((file) => file.grid());
const [english] = synthesiseAccents({ files: 1, minDurationSec: 90 }).map((file) => file.grid());
const withTiers = (grid, ...names) => ({
  ...grid,
  tiers: grid.tiers.filter(({ name }) => names.includes(name)),
});
const ACUTES = { a: 'á', e: 'é', i: 'í', o: 'ó', u: 'ú' };
const withAcutes = {
  ...mandarin,
  tiers: withTiers(mandarin, 'phones').tiers.map((tier) => ({
    ...tier,
    labels: tier.labels.map((label) =>
      label.replace(/.*([aeiou]).*(\d)/, (_, vowel, tone) => (tone < 3 ? ACUTES[vowel] : vowel)),
    ),
  })),
};
const LABELS = [
  '',
  'sp',
  'spn',
  'AP',
  'silence',
  'a1',
  'ma3',
  'zh',
  'á',
  'o',
  '你好',
  '好2',
  '好#3，',
  '3',
  'S',
  'H*',
  'word',
];

const edit = fc.record({
  tier: fc.nat(),
  share: fc.integer({ min: 0, max: 999 }).map((thousandths) => thousandths / 1000),
  change: fc.oneof(fc.constantFrom(...LABELS), fc.constantFrom(-0.9, -0.3, 0.3, 0.9)),
});

/** Relabels an item, or moves its end by a share of the way to the next edge. */
function edited(grid, { tier, share, change }) {
  const at = tier % grid.tiers.length;
  const { kind, starts, ends, labels } = grid.tiers[at];
  const item = Math.floor(share * (labels.length - 1));
  let columns = { labels: labels.with(item, change) };
  if (typeof change === 'number') {
    const room = change > 0 ? ends[item + 1] - ends[item] : ends[item] - (ends[item - 1] ?? 0);
    const time = ends[item] + change * room;
    columns = { ends: ends.with(item, time), starts: starts.with(kind === 'point' ? item : item + 1, time) };
  }
  return { ...grid, tiers: grid.tiers.with(at, { ...grid.tiers[at], ...columns }) };
}

test.each([
  ['five tiers of Mandarin', mandarin, {}],
  ['phones alone', withTiers(mandarin, 'phones'), {}],
  ['words and breaks', withTiers(mandarin, 'words', 'breaks'), {}],
  ['accents', english, {}],
  ['tones as acutes', withAcutes, { language: 'other' }],
])('the speech after an edit is what a new reading gives: %s', (_name, first, config) => {
  let reused = 0;
  const numRuns = 120;
  const before = { grid: first, speeches: buildSpeeches(first, inferLayout(first, config), config) };
  const property = fc.property(edit, (change) => {
    const grid = edited(first, change);
    const layout = inferLayout(grid, config);
    const speeches = editedSpeeches(before, grid, layout, config);
    if (speeches) reused++;
    return !speeches || isDeepStrictEqual(speeches, buildSpeeches(grid, layout, config));
  });
  fc.assert(property, { numRuns, seed: 1 });
  expect(reused).toBeGreaterThan(numRuns / 5);
});

test('a version shares the far syllables of the last one whose speech was built', () => {
  const [config, text] = [{}, writeGrid(mandarin, 'long')];
  const retoned = (from) => text.slice(0, from) + text.slice(from).replace(/("[a-z]+)4"/, '$12"');
  const after = (before, from) =>
    new Annotation('x.TextGrid', before.withText(retoned(from)).file, config, before);
  const first = Annotation.ofText('x.TextGrid', text, config);
  const [{ syllables }] = first.speeches;
  const last = after(after(first, text.indexOf('"phones"') + 40_000), text.indexOf('"phones"') + 50_000);
  expect(last.speeches[0].syllables[0]).toBe(syllables[0]);
  expect(last.speeches[0].syllables).not.toEqual(syllables);
  expect(last.speeches).toEqual(first.withText(last.text).speeches);
});
