import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { mean } from '../../server/src/base/numbers';
import { intona } from '../support/cli';
import { corpusPath } from '../support/corpora';
import { tempFolder } from '../support/temp';
import { copyPhones, isPlanted, labelAt, wrongTones } from '../support/tones';

const CORPUS = corpusPath('mandarin-tones');
const ONLY_TONES = { 'intona.json': '{ "rules": { "suspect-alignment": "off" } }' };

let cache: string;
beforeAll(() => void (cache = tempFolder()));

test('tones are predicted from audio and toneless phones of other files', () => {
  const [training, tested] = [tempFolder(), tempFolder()];
  copyPhones(CORPUS, training, undefined, (index) => index % 5 > 0);
  const tones = copyPhones(
    CORPUS,
    tested,
    () => '',
    (index) => index % 5 === 0,
  );
  const [combined, cdtm, cdpm] = [[], ['--focus', 'tone'], ['--focus', 'position']].map((focus) => {
    const model = join(tempFolder(), 'tone.model');
    expect(intona(['train', 'tone', training, '--out', model, ...focus], { cache }).status).toBe(0);
    const rows = intona(['predict', 'tone', tested, '--model', model, '--format', 'json'], { cache }).json();
    expect(rows).toHaveLength(tones.length);
    return mean(rows.map((row) => Number(labelAt(tones, row).tone === row.label)));
  });
  expect(combined).toBeGreaterThan(0.92);
  expect(cdtm).toBeGreaterThan(0.77);
  expect(cdtm).toBeGreaterThan(cdpm);
});

test('planted tone errors lead the list, and few other labels are shown, with the phones tier alone', () => {
  const folder = tempFolder(ONLY_TONES);
  const tones = copyPhones(CORPUS, folder, wrongTones(1));
  const k = tones.filter(isPlanted).length;
  const { findings } = intona(['check', folder, '--suspects', `${k}`, '--format', 'json'], { cache }).json();
  const top = findings.filter(({ rule }) => rule === 'suspect-tone');
  const plantedShare = (flags) => mean(flags.map((flag) => Number(isPlanted(labelAt(tones, flag)))));
  expect(top).toHaveLength(k);
  expect(plantedShare(top)).toBeGreaterThan(0.62);
  expect(plantedShare(top.filter(({ severity }) => severity !== 'hint'))).toBeGreaterThan(0.85);
});

test("Mboshi's tone marks are found, and flipped ones lead the list", () => {
  const folder = tempFolder(ONLY_TONES);
  const tones = copyPhones(corpusPath('mboshi'), folder, wrongTones(1, 0.03));
  const k = tones.filter(isPlanted).length;
  const { findings } = intona(['check', folder, '--suspects', `${k}`, '--format', 'json'], { cache }).json();
  expect(findings.filter(({ rule }) => rule.startsWith('mandarin'))).toEqual([]);
  const top = findings.filter(({ rule }) => rule === 'suspect-tone');
  const found = top.filter((flag) => isPlanted(labelAt(tones, flag)));
  expect(found.length / k).toBeGreaterThan(0.45);
  expect(found.filter(({ severity }) => severity !== 'hint').length / k).toBeGreaterThan(0.1);
});

test('an untouched field corpus gets at most five tone flags in a hundred sentences', () => {
  const { files, findings } = intona(['check', corpusPath('mboshi'), '--format', 'json'], { cache }).json();
  const flags = findings.filter(({ rule }) => rule === 'suspect-tone');
  expect(flags.length).toBeGreaterThan(0);
  expect(flags.length).toBeLessThanOrEqual(0.05 * files);
});

test('a carefully labelled corpus gets next to no tone flags', () => {
  const run = intona(['check', corpusPath('mandarin-50'), '--suspects', '5', '--format', 'json'], { cache });
  const flags = run.json().findings.filter(({ rule }) => rule === 'suspect-tone');
  expect(flags).toHaveLength(5);
  expect(flags.filter(({ severity }) => severity !== 'hint').length).toBeLessThanOrEqual(1);
});
