import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Annotation } from '../../server/src/corpus/annotation';
import { Inventory } from '../../server/src/corpus/inventory';
import { textRules } from '../../server/src/rules';
import { fixAll } from '../../server/src/service/check/fixes';
import { problemsIn } from '../support/check-rule';
import { grid } from '../support/grids';
import { FORMS, soundGrid, textOf, tierOf } from '../textgrid/arbitraries';
import { damagedTexts } from '../textgrid/damage';

const ROUNDS = Number(process.env.FUZZ_ROUNDS ?? 1500);
const read = (text: string) => Annotation.ofText('/corpus/a.TextGrid', text, {});
const safelyFixed = (text: string) => fixAll(read(text), new Inventory(), false);
/** As sets, since an exact copy of an interval may be deleted. */
const labelsOf = ({ grid }) => grid.tiers.map(({ labels }) => [...new Set(labels.filter(Boolean))].sort());
const complaintsOf = ({ file }) =>
  problemsIn(textRules, file).filter(({ severity }) => severity === 'error' || severity === 'warning');

test('safe fixes change no label of a damaged text', () => {
  for (const text of damagedTexts(ROUNDS))
    expect(labelsOf(safelyFixed(text)), JSON.stringify(text)).toEqual(labelsOf(read(text)));
});

test('safe fixes change no label, however odd its spelling', () => {
  const odd = fc.constantFrom('r\\ae', 'yes\\no', 'é', 'e\u0301', ' a', 'a\u00a0', 'a\n', ' ', 'L\\% ');
  fc.assert(
    fc.property(fc.array(odd, { minLength: 1, maxLength: 10 }), (labels) => {
      const rows = labels.map((label, at) => [at, at + 1, label]);
      const text = textOf({ start: 0, end: 10, tiers: [tierOf('words', rows)] }, 'long');
      expect(safelyFixed(text).grid.tiers[0].labels.slice(0, labels.length)).toEqual(labels);
    }),
  );
});

test.each(FORMS)('a grid in %s form that is cut anywhere keeps its sign of loss', (form) => {
  for (const data of fc.sample(soundGrid, { numRuns: ROUNDS / 300, seed: 1 })) {
    const tiers = data.tiers.map((tier, at) => ({
      ...tier,
      name: `tier ${at}`,
      labels: tier.labels.map((_, item) => `w${item}`),
    }));
    const whole = textOf({ ...data, tiers }, form).trimEnd();
    for (let length = 0; length < whole.length; length += 3) {
      const cut = whole.slice(0, length);
      if (complaintsOf(read(cut)).length > 0) expect(complaintsOf(safelyFixed(cut)), cut).not.toEqual([]);
    }
  }
});

test.each(['long', 'short'] as const)(
  'curly quotes around straight ones keep all their text in %s form',
  (form) => {
    const text = textOf({ start: 0, end: 10, tiers: [tierOf('words', [[0, 10, 'x']])] }, form);
    const fixed = safelyFixed(text.replace('"x"', '“he said "no"”'));
    expect([fixed.grid.faults, fixed.grid.tiers[0].labels]).toEqual([[], ['he said "no"']]);
  },
);

test.each([
  [1, 'Start where the earlier interval ends'],
  [0.9, 'End the earlier interval where this one starts'],
])('the first fix for an overlap keeps the time that other tiers have, %f', (time, title) => {
  const text = grid({ a: ['0 1 "x"', '0.9 2 "y"'], b: [`0 ${time} "x"`, `${time} 2 "y"`] });
  const [overlap] = complaintsOf(read(text));
  expect(overlap.fixes()[0].title).toBe(title);
});
