import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { intona } from '../support/cli';
import { corpusPath } from '../support/corpora';
import { degrade } from '../support/field-conditions';
import { hitsAmong, plantMovedBoundaries } from '../support/moved-boundaries';
import { referenceRecordings, scorePitch, unseenRecordings } from '../support/pitch-reference';
import { tempFolder } from '../support/temp';

const flagsOf = (...args: string[]) =>
  intona(['check', '--format', 'json', ...args])
    .json()
    .findings.filter(({ rule }) => rule === 'suspect-alignment');

test('F0 has a frame error of at most 4.5% against the laryngograph', () => {
  const out = tempFolder();
  expect(intona(['pitch', corpusPath('pitch'), '--out', out]).status).toBe(0);
  const { frame, gross } = scorePitch([...referenceRecordings().values()].flat(), out);
  expect(frame).toBeLessThan(4.5);
  expect(gross).toBeLessThan(0.6);
});

test.each([
  ['Six other voices, 10 dB', 13],
  ['An echoing room', 14],
])('%s: the frame error is under %i%%', (condition, limit) => {
  const out = tempFolder();
  intona(['pitch', degrade(unseenRecordings(), condition, tempFolder()), '--out', out]);
  expect(scorePitch(unseenRecordings(), out).frame).toBeLessThan(limit);
});

test('moved boundaries fill the top of the list, with their true times, and little else is shown', () => {
  const folder = tempFolder();
  const moves = plantMovedBoundaries(corpusPath('english-read'), folder);
  const flags = flagsOf(folder, '--suspects', `${moves.length}`);
  const hits = hitsAmong(flags, moves);
  expect(hits.length / moves.length).toBeGreaterThan(0.75);
  const mended = hits.filter(({ finding, move }) => Math.abs(finding.suggested - move.trueTime) < 0.021);
  expect(mended.length / hits.length).toBeGreaterThan(0.9);
  const shown = flags.filter(({ severity }) => severity !== 'hint');
  expect(hitsAmong(shown, moves).length).toBeGreaterThan(moves.length / 3);
  expect(shown.length - hitsAmong(shown, moves).length).toBeLessThan(10);
});

test("an aligner's real faults are flagged, and a clean corpus is not", () => {
  const flags = flagsOf(corpusPath('mandarin-misaligned'));
  expect(new Set(flags.map(({ file }) => basename(file))).size).toBeGreaterThanOrEqual(26);
  const swallowed = flags.find(({ file, start }) => file.includes('S0150W0488') && start === 6.06);
  expect(swallowed.message).toContain('The pause holds');
  expect(flagsOf(corpusPath('mandarin-50')).length).toBeLessThanOrEqual(1);
});
