import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { intona } from '../support/cli';
import { corpusPath } from '../support/corpora';
import { hitsAmong, plantMovedBoundaries } from '../support/moved-boundaries';
import {
  accuracyOf,
  boundaryErrors,
  gridsIn,
  heldOutWords,
  scoreFlags,
  stripToTranscripts,
  withSilentPhones,
} from '../support/real-alignment';
import { tempFolder } from '../support/temp';
import { isOn, placesOf, plantWrongWords } from '../support/wrong-transcripts';

const cache = tempFolder();
const flagsOf = (...args: string[]) =>
  intona(['check', '--format', 'json', ...args], { cache })
    .json()
    .findings.filter(({ rule }) => rule === 'suspect-alignment');
const aligned = (...args: string[]) => {
  const out = tempFolder();
  expect(intona(['align', ...args, '--out', out], { cache }).status).toBe(0);
  return out;
};

test("MFA's real errors are flagged, and mended, in languages on which nothing was chosen", () => {
  const { folder, names, corrected } = heldOutWords(tempFolder());
  const errors = boundaryErrors(folder, corrected, names);
  const { recall, precision, topK } = scoreFlags(flagsOf(folder, '--suspects', '1000'), errors);
  expect(recall).toBeGreaterThan(0.4);
  expect(precision).toBeGreaterThan(0.85);
  expect(topK).toBeGreaterThan(0.7);
  const { within20, meanMs } = accuracyOf(boundaryErrors(aligned(folder), corrected, names));
  expect(within20).toBeGreaterThan(0.77);
  expect(meanMs).toBeLessThan(22);
});

test('a first alignment of those words is near the corrections', () => {
  const [{ folder, names, corrected }, bare] = [heldOutWords(tempFolder()), tempFolder()];
  const out = aligned(bare, '--dictionary', stripToTranscripts(folder, bare, names));
  const { within20, meanMs } = accuracyOf(boundaryErrors(out, corrected, names));
  expect(within20).toBeGreaterThan(0.7);
  expect(meanMs).toBeLessThan(26);
});

test("silence in Mboshi's phones is flagged as a habit, and mended", async () => {
  const folder = join(corpusPath('mboshi'), 'abiayi');
  const before = await withSilentPhones(folder, folder, gridsIn(folder));
  const flags = flagsOf(folder);
  expect(before.length).toBeGreaterThan(5);
  expect(before.filter((name) => flags.some(({ file }) => file.endsWith(name))).length).toBeGreaterThan(
    0.9 * before.length,
  );
  expect(flags.filter(({ habit }) => habit).length).toBeGreaterThan(0.8 * flags.length);
  const after = await withSilentPhones(folder, aligned(folder), gridsIn(folder));
  expect(after.length).toBeLessThan(before.length / 5);
});

test('sound labels stay quiet, and stay where they are', () => {
  const folder = corpusPath('mandarin-50');
  expect(flagsOf(folder).length).toBeLessThanOrEqual(1);
  expect(accuracyOf(boundaryErrors(aligned(folder), folder, gridsIn(folder))).within20).toBeGreaterThan(0.95);
});

test('most mistakes in transcripts are found after they are aligned', () => {
  const [folder, bare] = [corpusPath('english-read'), tempFolder()];
  const { dictionary, planted } = plantWrongWords(folder, bare);
  expect(intona(['align', bare, '--in-place', '--dictionary', dictionary], { cache }).status).toBe(0);
  const [flags, places] = [flagsOf(bare), placesOf(planted, folder, bare)];
  expect(places.filter((place) => flags.some((flag) => isOn(flag, place))).length).toBeGreaterThan(
    places.length / 2,
  );
  expect(flags.filter(({ file }) => !places.some(({ name }) => file.endsWith(name))).length).toBeLessThan(10);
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

test('words that an aligner lost are flagged', () => {
  const flags = flagsOf(corpusPath('mandarin-misaligned'));
  expect(new Set(flags.map(({ file }) => basename(file))).size).toBeGreaterThanOrEqual(26);
  const swallowed = flags.find(({ file, start }) => file.includes('S0150W0488') && start === 6.06);
  expect(swallowed.message).toContain('The pause holds');
});
