import { describe, expect, test } from 'vitest';
import { profileRules } from '../../server/src/rules/profiles';
import { parseTones, toneLabels } from '../../server/src/rules/profiles/tobi/labels';
import { checkRule } from '../support/check-rule';
import { grid } from '../support/grids';
import { points } from './support';

const WORDS = ['0 0.5 "Marianna"', '0.5 1 "made"', '1 1.5 "jam"', '1.5 2 ""'];
const TONES = { 0.2: 'H*', 1.2: 'H*', 1.5: 'L-L%' };
const BREAKS = { 0.5: '1', 1: '1', 1.5: '4' };

/** A sound utterance with some labels changed; an empty one is left out. */
function utterance(tones = {}, breaks = {}, more = {}) {
  const rows = (labels) => points(Object.fromEntries(Object.entries(labels).filter(([, label]) => label)));
  return grid({
    words: WORDS,
    tones: rows({ ...TONES, ...tones }),
    breaks: rows({ ...BREAKS, ...breaks }),
    ...more,
  });
}

/** The named rule reports the marks, and no other profile rule reports anything. */
function only(id: string | undefined, marked: string, expected = {}) {
  expect(id === undefined || profileRules.some((rule) => rule.id === id)).toBe(true);
  for (const rule of profileRules) {
    if (rule.id === id) checkRule(rule, marked, expected);
    else checkRule(rule, marked.replace(/[⟦⟧]/g, ''), { config: expected.config });
  }
}
const passes = (text: string) => only(undefined, text);

describe('tone labels', () => {
  test.each(['mae-tobi', 'gtobi'] as const)('every listed %s label parses', (dialect) =>
    expect([...toneLabels(dialect).keys()].filter((label) => !parseTones(label, dialect))).toEqual([]),
  );

  test.each(['L+H* L-H%', 'H*L-L%', 'H*?', '*', 'X%?', 'H* HiF0', 'L-L\\% ', '!H-L%'])(
    '%s is MAE-ToBI',
    (label) => expect(parseTones(label, 'mae-tobi')).toBeDefined(),
  );

  test.each(['L++H*', 'L**H', 'H+!H', 'h*', 'L-%', 'H+L*', 'L%L-', 'H*H*'])('%s is not', (label) =>
    expect(parseTones(label, 'mae-tobi')).toBeUndefined(),
  );

  test('a typo is reported once, with its fix', () =>
    only('tobi-unknown-tone', utterance({ 1.2: '⟦L++H*⟧' }), { fixed: utterance({ 1.2: 'L+H*' }) }));

  test("another language's tones pass where there are no breaks", () =>
    passes(grid({ words: WORDS, tones: points({ 0.2: 'L+H*', 0.5: 'H-', 1.2: '!H*', 1.5: 'L+H-' }) })));

  test('an unknown break is reported', () => only('tobi-unknown-break', utterance({}, { 1: '⟦5⟧' })));
});

describe('breaks against words', () => {
  test('a sound utterance passes', () => passes(utterance()));

  test('a break may stand slightly after its word, or in the pause', () =>
    passes(utterance({}, { 1: '', 1.02: '1', 1.5: '', 1.7: '4' })));

  test('every word needs one', () =>
    only('tobi-break-missing', utterance({}, { 1: '' }).replace('"made"', '⟦"made"⟧'), {
      fixed: utterance(),
    }));

  test('words after the last label are not yet done', () =>
    passes(utterance({ 1.2: '', 1.5: '' }, { 1: '', 1.5: '' })));

  test('one inside a word is moved', () =>
    only('tobi-break-misplaced', utterance({}, { 1: '', 0.9: '⟦1⟧' }), {
      messages: ['This break is 100 ms before the end of "made"'],
      fixed: utterance(),
    }));

  test('a second one is removed', () =>
    only('tobi-break-misplaced', utterance({}, { 1.01: '⟦0⟧' }), { fixed: utterance() }));
});

describe('breaks against tones', () => {
  test.each(['3', '3-', '3p'])('%s needs a phrase accent', (label) =>
    only('tobi-break-without-tone', utterance({}, { 0.5: `⟦${label}⟧` }), {
      messages: ['Break 3 has no phrase accent'],
    }),
  );

  test('4 needs a boundary tone', () =>
    only('tobi-break-without-tone', utterance({ 1.5: 'L-' }, { 1.5: '⟦4⟧' }), {
      messages: ['Break 4 has no boundary tone'],
    }));

  test('the two edge tones may be separate points', () => passes(utterance({ 1.4: 'L-', 1.5: 'L%' })));

  test('a boundary tone implies 4', () =>
    only('tobi-tone-without-break', utterance({ 1.5: '⟦L-L%⟧' }, { 1.5: '3' }), { fixed: utterance() }));

  test('a phrase accent implies 3', () =>
    only('tobi-tone-without-break', utterance({ 0.5: '⟦H-⟧' }), {
      fixed: utterance({ 0.5: 'H-' }, { 0.5: '3' }),
    }));

  test('break 2 and doubtful tones are exempt', () => {
    passes(utterance({ 0.5: 'L-H%' }, { 0.5: '2', 1: '2' }));
    passes(utterance({ 0.5: '-?' }));
  });
});

describe('phrases', () => {
  test('each needs an accent', () =>
    only('tobi-phrase-without-accent', utterance({ 0.2: '', 0.5: '⟦L-⟧' }, { 0.5: '3' })));

  test('but for a disfluent one', () => passes(utterance({ 0.2: '', 0.5: 'L-' }, { 0.5: '3p' })));

  test('an accent lies in a word', () => only('tobi-accent-misplaced', utterance({ 1.8: '⟦L*⟧' })));

  test('and not in an unstressed vowel', () => {
    const phones = ['0 0.3 "AH0"', '0.3 0.5 "AE1"', '0.5 1 "EY1"', '1 1.5 "AE1"', '1.5 2 ""'];
    only('tobi-accent-misplaced', utterance({ 0.2: '⟦H*⟧' }, {}, { phones }), {
      messages: [/unstressed vowel/],
    });
  });

  test('downstep needs an earlier high tone of the same phrase', () => {
    passes(utterance({ 0.2: 'H+!H*', 1.2: 'L+!H*' }));
    only('tobi-downstep-without-high', utterance({ 0.2: 'L*', 1.2: '⟦!H*⟧' }), {
      fixed: utterance({ 0.2: 'L*' }),
    });
    only('tobi-downstep-without-high', utterance({ 0.5: 'L-', 1.2: '⟦!H*⟧' }, { 0.5: '3' }));
  });

  test('a phrase has one HiF0', () =>
    only('tobi-repeated-hif0', utterance({ 0.21: 'HiF0', 1.21: '⟦HiF0⟧' })));

  test('%H opens an intonation phrase', () => {
    passes(utterance({ 0.01: '%H', 0.5: 'L-H%', 0.51: '%H' }, { 0.5: '4' }));
    only('tobi-initial-tone-misplaced', utterance({ 0.51: '⟦%H⟧' }));
  });
});

describe('GToBI', () => {
  const german = (tones = {}, breaks = {}) =>
    utterance({ 0.2: 'H+L*', 1.5: 'L-%', ...tones }, { 0.5: '', 1: '', ...breaks });

  test('has its own tones, and leaves ordinary word ends unmarked', () => passes(german({}, { 1: '2r' })));

  test('has no L-L%', () =>
    only('tobi-unknown-tone', german({ 1.5: '⟦L-L%⟧' }), { config: { profiles: ['gtobi'] } }));

  test('an edge tone needs its break', () => only('tobi-tone-without-break', german({ 0.5: '⟦H-⟧' })));
});
