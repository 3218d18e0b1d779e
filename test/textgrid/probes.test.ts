import { expect, test } from 'vitest';
import { errorsIn, isReadAsInPraat, probes } from './probes';

const named = (isAlike: boolean, hasError: boolean) =>
  probes
    .filter(
      ({ bytes, praat }) =>
        isReadAsInPraat(bytes, praat) === isAlike && errorsIn(bytes).length > 0 === hasError,
    )
    .map(({ name }) => name);

test('a probe that Praat refuses, or reads otherwise, gets an error', () =>
  expect(named(false, false)).toEqual([]));

test('any other gets one only for an overlap, an undefined time, a second grid or mixed encodings', () =>
  expect(named(true, true)).toEqual([
    'overlap',
    'num 1e',
    'num 1/0',
    'num --undefined--',
    'num 1e999',
    'undef_end',
    'concat',
    'mixed',
    'bommixed',
  ]));
