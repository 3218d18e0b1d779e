import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { readGridFile } from '../../server/src/textgrid/file';
import { intona } from '../support/cli';
import { tempFolder } from '../support/temp';

const FAULTS = 'test/fixtures/faults';

function findingsIn(...args: string[]) {
  const { findings } = intona(['check', '--no-models', '--format', 'json', ...args]).json();
  return [
    ...new Set(
      findings.map(({ file, severity, rule }) => `${basename(file, '.TextGrid')}: ${severity} ${rule}`),
    ),
  ];
}

test('each fault from a bug report gets its finding', () =>
  expect(findingsIn(FAULTS)).toEqual([
    'duplicate-tier-name: warning duplicate-tier-name',
    'end-before-start: error end-before-start',
    'end-before-start: error interval-overlap',
    'gap: warning interval-gap',
    'interval-count-too-low: error wrong-item-count',
    'interval-missing: error wrong-item-count',
    'interval-missing: info wrong-numbering',
    'interval-missing: warning interval-gap',
    'interval-past-end: warning outside-tier',
    'latin1: warning legacy-encoding',
    'negative-point-time: warning outside-tier',
    'negative-zero: hint negative-zero',
    'newline-in-label: hint newline-in-label',
    'overlap: error interval-overlap',
    'stray-whitespace: warning stray-whitespace',
    'trigraphs-mixed: hint mixed-trigraphs',
    'undoubled-quote: error stray-quote',
    'utf16: hint wide-encoding',
    'utf8-bom: hint byte-order-mark',
    'zero-length-interval: error zero-length-interval',
  ]));

test('the fixes keep every label, and leave only the choice of encoding to a person', () => {
  const folder = tempFolder();
  cpSync(FAULTS, folder, { recursive: true });
  expect(findingsIn('--fix', '--unsafe-fixes', folder)).toEqual([
    'latin1: warning legacy-encoding',
    'utf16: hint wide-encoding',
    'utf8-bom: hint byte-order-mark',
  ]);
  const countLabels = (path: string) =>
    readGridFile(readFileSync(path)).grid.tiers.flatMap(({ labels }) =>
      labels.filter((label) => label.trim()),
    ).length;
  for (const name of readdirSync(FAULTS))
    expect(countLabels(join(folder, name)), name).toBe(countLabels(join(FAULTS, name)));
});
