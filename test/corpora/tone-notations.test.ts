import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { judge } from '../../server/src/judges/tone';
import { readGridFile } from '../../server/src/textgrid/file';
import { intona } from '../support/cli';
import { crossJudge, takesAt } from '../support/takes';
import { tempFolder } from '../support/temp';
import { heldOutAccuracy, NO_TONES, NOTATIONS, rewriteCorpus, toneAt } from '../support/tone-notations';
import { isPlanted } from '../support/tones';

const FILES = 120;
const keeps = (index: number) => index < FILES;

let cache: string;
beforeAll(() => void (cache = tempFolder()));

function run(...args: string[]) {
  const { stdout, stderr } = intona(args, { cache });
  expect(stderr).not.toContain('intona:');
  return stdout + stderr;
}

describe.each(Object.entries(NOTATIONS))('%s', (_name, notation) => {
  const names = Object.values(notation.names).sort();

  test('the inventory is inferred, wrong tones are found, and a fix restores their label', async () => {
    const [folder, clean] = [tempFolder(), tempFolder()];
    const tones = rewriteCorpus(notation, folder, { wrongShare: 0.03, keeps });
    rewriteCorpus(notation, clean, { keeps });
    const takes = await takesAt(folder, cache);
    expect(
      new Set(takes.map(({ speech }) => `${speech.language.id} ${speech.language.tones.names}`)),
    ).toEqual(new Set([`other ${names}`]));

    const flags = crossJudge(judge, takes)
      .cases.flatMap(({ take, assess }) => assess(take).map((flag) => ({ ...flag, file: take.path })))
      .sort((a, b) => b.suspicion - a.suspicion);
    expect(flags).toHaveLength(tones.length);
    const k = tones.filter(isPlanted).length;
    const found = flags.slice(0, k).filter((flag) => isPlanted(toneAt(tones, flag)));
    expect(found.length / k).toBeGreaterThan(0.3);
    const mended = found.filter((flag) => flag.suggested === toneAt(tones, flag).tone);
    expect(mended.length).toBeGreaterThan(0.7 * found.length);
    for (const { file, tier, item, explain } of mended) {
      const { tiers } = readGridFile(readFileSync(file.replace(folder, clean))).grid;
      expect(explain().fix.changes).toEqual([
        { kind: 'setLabel', tier, item, label: tiers[tier].labels[item] },
      ]);
    }
  });

  test('a stored model predicts the tones of files that write none', () => {
    expect(heldOutAccuracy(notation, run, tempFolder, FILES)).toBeGreaterThan(0.7);
  });
});

test.each([
  ['six digits, under Chinese words', 'gwaang1 sik*'],
  ["Chao's letters", 'maː˦˥ kɔŋ*'],
  ['a tier of vowels’ tones', 'maH lo*'],
])('the charts of %s show each tone', (name, phrase) => {
  const [notation, folder, out] = [NOTATIONS[name], tempFolder(), join(tempFolder(), 'chart.csv')];
  rewriteCorpus(notation, folder, { keeps: (index) => index < 60 });
  for (const [chart, column, ...options] of [
    ['patterns', 0],
    ['patterns', 0, '--phrase', phrase],
    ['factors', 0],
    ['confusion', 1],
  ] as const) {
    run('plot', chart, folder, '--out', out, ...options);
    const rows = readFileSync(out, 'utf8').trim().split(/\r?\n/).slice(1);
    const shown = new Set(rows.map((row) => row.split(',')[column].replace(/^Tone |^(?:sik|kɔŋ|lo)/, '')));
    expect([...shown].sort()).toEqual(Object.values(notation.names).sort());
  }
});

test.each(Object.entries(NO_TONES))('%s are not taken for tones', (name, notation) => {
  const folder = tempFolder();
  rewriteCorpus(notation, folder, { keeps });
  const summary = run('check', folder);
  expect(summary).toMatch(
    name.includes('ARPAbet') ? /^language: english/m : /suspect-tone: .* may be no tones/,
  );
  expect(summary).not.toMatch(/\[suspect-tone\]|syllables predicted/);
});
