import { readFileSync } from 'node:fs';
import { structureRules } from '../../server/src/rules/structure';
import { writeJson } from '../../server/src/textgrid/convert';
import { readGridFile } from '../../server/src/textgrid/file';
import { problemsIn } from '../support/check-rule';

/** Edge cases, each with what Praat 6.3.07 reads from it. */
export const probes = readFileSync('test/fixtures/probes.jsonl', 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line))
  .map(({ name, base64, praat }) => ({ name, bytes: Buffer.from(base64, 'base64'), praat }));

export const errorsIn = (bytes: Uint8Array) =>
  problemsIn(structureRules, readGridFile(bytes)).filter(({ severity }) => severity === 'error');

export const isReadAsInPraat = (bytes: Uint8Array, praat: unknown) =>
  JSON.stringify(JSON.parse(writeJson(readGridFile(bytes).grid))) === JSON.stringify(praat);
