import { expect, test } from 'vitest';
import { intona } from '../support/cli';
import { corpusPath } from '../support/corpora';
import { degrade } from '../support/field-conditions';
import { referenceRecordings, scorePitch, unseenRecordings } from '../support/pitch-reference';
import { tempFolder } from '../support/temp';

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
