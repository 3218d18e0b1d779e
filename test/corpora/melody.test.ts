import { expect, test } from 'vitest';
import { intona } from '../support/cli';
import { corpusPath } from '../support/corpora';
import { ACCENT_SEARCH, sameAccent, sameTone, sameTune, TUNE_SEARCH } from '../support/neighbours';

test("a sentence's neighbours by other speakers have its tune", () => {
  const shares = sameTune(intona(['similar', corpusPath('english-tunes'), ...TUNE_SEARCH]).json());
  expect(shares.all).toBeGreaterThan(59.5);
  expect(shares.others).toBeGreaterThan(52);
});

test("an accent's neighbours by other speakers have its label", () => {
  const shares = sameAccent(intona(['similar', corpusPath('english-accents'), ...ACCENT_SEARCH]).json());
  expect(shares.others).toBeGreaterThan(67);
});

test("a syllable's neighbours have its tone", () => {
  const search = ['--all', '--unit', 'syllable', '--top', '10', '--format', 'json'];
  expect(sameTone(intona(['similar', corpusPath('mandarin-50'), ...search]).json())).toBeGreaterThan(78);
});
