import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tally } from '../../server/src/base/collections';
import { quietWork } from '../../server/src/base/work';
import { Corpus } from '../../server/src/corpus/corpus';
import { Inventory, summariseGrid } from '../../server/src/corpus/inventory';
import { nodeHost } from '../../server/src/host';
import { inferLayout } from '../../server/src/prosody/layout';
import { corpusRules } from '../../server/src/rules/corpus';
import { labelRules } from '../../server/src/rules/labels';
import { withoutTrigraphs } from '../../server/src/rules/labels/trigraphs';
import { profileRules } from '../../server/src/rules/profiles';
import { tierRules } from '../../server/src/rules/tiers';
import { runRules } from '../../server/src/service/check/findings';
import { inferConfig } from '../../server/src/service/init';
import { corpusPath } from '../support/corpora';
import { spansByReader, spansByTreeSitter } from '../support/syntax';
import { tempFolder } from '../support/temp';

function load(...sets: string[]) {
  const corpus = new Corpus(
    nodeHost(),
    sets.map((set) => corpusPath(set)),
  );
  return { corpus, annotations: corpus.files.grid.map((path) => corpus.annotation(path)) };
}

test('tree-sitter finds the tokens that the reader finds, in every sound file', async () => {
  const { annotations } = load('textgrids/files', 'faults', 'unusual', 'databaker-layout', 'mandarin-50');
  const sound = annotations.filter(({ grid }) => grid.faults.length === 0);
  expect(sound.length).toBeGreaterThan(200);
  for (const annotation of sound) {
    expect.soft(await spansByTreeSitter(annotation), annotation.path).toEqual(spansByReader(annotation));
  }
});

test('every trigraph is converted as Praat converts it', () => {
  const script = join(tempFolder(), 'trigraphs.praat');
  const row = 'appendInfoLine: triple$, tab$, backslashTrigraphsToUnicode$ (triple$)';
  const triple = 'triple$ = "\\" + unicode$ (a) + unicode$ (b)';
  writeFileSync(script, `for a from 32 to 126\nfor b from 32 to 126\n${triple}\n${row}\nendfor\nendfor\n`);
  const { stdout } = spawnSync(process.env.PRAAT ?? 'praat', ['--run', script], { encoding: 'utf8' });
  const rows = stdout
    .split('\n')
    .filter(Boolean)
    .map((line) => line.split('\t'));
  expect(rows).toHaveLength(95 * 95);
  expect(rows.filter(([text, converted]) => withoutTrigraphs(text) !== converted)).toEqual([]);
});

test.each([
  ['databaker-layout', {}],
  ['english-read', {}],
  ['mandarin-50', {}],
  ['mandarin-breaks', {}],
  ['mandarin-tones', {}],
  // A script padded two of the three codes on one tier.
  ['english-tunes', { 'hint stray-whitespace': 878 }],
  ['mandarin-misaligned', { 'info mfa-unaligned-word': 46 }],
])('the rules for labels, tiers and profiles cry no wolf on %s', (set, expected) => {
  const { annotations } = load(set);
  const inventory = new Inventory();
  for (const { path, grid } of annotations) inventory.set(path, summariseGrid(grid));
  const rules = [...labelRules, ...tierRules, ...profileRules, ...corpusRules];
  const findings = annotations.flatMap((annotation) => runRules(rules, annotation.with({ inventory })));
  expect(Object.fromEntries(tally(findings.map(({ severity, rule }) => `${severity} ${rule}`)))).toEqual(
    expected,
  );
});

test.each(['english-tunes', 'french-prominence', 'mandarin-50', 'mandarin-tones', 'unusual'])(
  'the settings that init writes for %s change no role',
  async (set) => {
    const { corpus, annotations } = load(set);
    const config = JSON.parse((await inferConfig(corpus, corpusPath(set), {}, quietWork())).text);
    expect(config.tiers).not.toEqual({});
    for (const { grid, layout } of annotations) expect(inferLayout(grid, config).roles).toEqual(layout.roles);
  },
);
