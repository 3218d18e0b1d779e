import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { applyEdits } from '../../server/src/base/span';
import { agreeTiers, settleDispute } from '../../server/src/textgrid/agree';
import { pairUp } from '../../server/src/textgrid/agreement/pair-up';
import { readGrid } from '../../server/src/textgrid/read';
import { isTidy } from '../../server/src/textgrid/time-order';
import { grid, tier } from '../support/grids';
import { form, textOf, tierOf } from './arbitraries';

const OPTIONS = { tolerance: 0.02 };

function agree(textA: string, textB: string, options = {}, units?) {
  const grids = { a: readGrid(textA), b: readGrid(textB) };
  const tiers = { a: grids.a.tiers[0], b: grids.b.tiers[0] };
  const { tally, disputes } = agreeTiers(tiers, { ...OPTIONS, ...options }, units);
  const take = (side: 'a' | 'b', at = 0) => {
    const loser = side === 'a' ? grids.b : grids.a;
    return applyEdits(loser.text, settleDispute(loser, tiers, disputes[at], side));
  };
  return { ...tally.figures(), messages: disputes.map(({ message }) => message), take };
}
const labelled = (labels: string[]) => tier(...labels.map((label, at) => `${at} ${at + 1} "${label}"`));

describe('figures', () => {
  test("kappa is Cohen's", () => {
    // 20 yes/yes, 5 yes/no, 10 no/yes and 15 no/no: 0.7 agree, and 0.5 would by chance.
    const pairs = [
      ...Array(20).fill('yy'),
      ...Array(5).fill('yn'),
      ...Array(10).fill('ny'),
      ...Array(15).fill('nn'),
    ];
    const result = agree(labelled(pairs.map((pair) => pair[0])), labelled(pairs.map((pair) => pair[1])));
    expect(result).toMatchObject({ items: 50, agreement: 0.7, kappa: 0.4 });
    expect(result.labels[0]).toEqual({ label: 'y', a: 25, b: 30, both: 20, agreement: 40 / 55 });
  });

  test('one label throughout has no kappa', () =>
    expect(agree(labelled(['a', 'a']), labelled(['a', 'a']))).toMatchObject({ agreement: 1, kappa: null }));

  test('what both left empty counts, unless it is skipped', () => {
    const [a, b] = [labelled(['S', '', '', 'S']), labelled(['S', '', 'S', ''])];
    expect([agree(a, b).items, agree(a, b, { skipEmpty: true }).items]).toEqual([4, 3]);
  });

  test('padding, composed accents and unfilled gaps are no disagreement', () =>
    expect(agree(tier('0 1 "é "', '1 2 ""', '2 3 "b"'), tier('0 1 "e\u0301"', '2 3 "b"')).messages).toEqual(
      [],
    ));

  test('a boundary exactly at the tolerance agrees', () => {
    const result = agree(
      tier('0 0.5 "a"', '0.5 1 "b"', '1 2 "c"'),
      tier('0 0.52 "a"', '0.52 1.03 "b"', '1.03 2 "c"'),
    );
    expect(result.boundaries).toEqual({
      a: 2,
      b: 2,
      both: 1,
      agreement: 0.5,
      meanOffset: expect.closeTo(0.02),
    });
    expect([result.kappa, result.messages]).toEqual([1, ['boundary of "b" | "c": B is 30 ms later']]);
  });

  test('points are compared by time or per word', () => {
    const words = readGrid(labelled(['one', 'two', 'six', 'ten'])).tiers[0];
    const [a, b] = [
      grid({ t: ['0.2 "H*"', '1.5 "L*"', '4 "L%"'] }),
      grid({ t: ['0.7 "H*"', '1.55 "L*"', '4 "H%"'] }),
    ];
    expect(agree(a, b).messages).toEqual([
      'A "H*", B nothing',
      'A nothing, B "H*"',
      '"L*": B is 50 ms later',
      'A "L%", B "H%"',
    ]);
    expect(agree(a, b, {}, words)).toMatchObject({
      items: 4,
      agreement: 0.75,
      messages: ['A "L%", B "H%", in "ten"'],
    });
  });

  test('the pairing is the best one', () => {
    const points = fc
      .uniqueArray(fc.nat(30), { maxLength: 7 })
      .map((times) => times.sort((x, y) => x - y).map((time) => ({ start: time, end: time })));
    const weigh = (x, y) => (Math.abs(x.start - y.start) <= 3 ? 1 + ((7 * x.start + y.start) % 5) : 0);
    const best = (a, b) =>
      a.length && b.length
        ? Math.max(best(a.slice(1), b), best(a, b.slice(1)), weigh(a[0], b[0]) + best(a.slice(1), b.slice(1)))
        : 0;
    fc.assert(
      fc.property(points, points, (a, b) => {
        expect(pairUp(a, b, 3, weigh).reduce((total, [i, j]) => total + weigh(a[i], b[j]), 0)).toBe(
          best(a, b),
        );
      }),
    );
  });
});

describe('taking a side', () => {
  test('changes only the disputed label, or the two numbers of the boundary', () => {
    const result = agree(
      tier('0 1.01 "a"', '1.01 2 "b"', '2 3 "c"'),
      tier('0 1.00 "a"', '1.00 2.2 "x"', '2.2 3 "c"'),
    );
    expect(result.take('a', 0)).toBe(tier('0 1.00 "a"', '1.00 2.2 "b"', '2.2 3 "c"'));
    expect(result.take('b', 1)).toBe(tier('0 1.01 "a"', '1.01 2.2 "b"', '2.2 3 "c"'));
  });

  test('splits and merges', () => {
    const [whole, split] = [tier('0 1 "x"', '1 3 "ab"'), tier('0 1 "x"', '1 2.2 "a"', '2.2 3 "b"')];
    const result = agree(whole, split);
    expect([result.messages, result.take('a'), result.take('b')]).toEqual([
      ['A "ab", B "a" | "b"'],
      whole,
      split,
    ]);
  });

  test('lengthens the grid for what lies past its end', () => {
    const longer = tier('0 3.05 "a"', '3.05 3.1 "b"');
    expect(agree(tier('0 3 "a"'), longer).take('b')).toBe(longer);
  });

  const annotation = fc
    .array(fc.tuple(fc.integer({ min: 1, max: 99 }), fc.constantFrom('', 'a', 'b')), { maxLength: 10 })
    .map((cuts) =>
      [...new Map(cuts)].map(([time, label]) => [time / 100, label] as const).sort(([x], [y]) => x - y),
    );
  const textFor = (cuts, isPoint: boolean, textForm) => {
    const rows = isPoint
      ? cuts
      : [[0, 'a'], ...cuts].map(([time, label], at) => [time, cuts[at]?.[0] ?? 1, label]);
    return textOf(
      { start: 0, end: 1, tiers: [tierOf('annotations', rows, 1, isPoint ? 'point' : 'interval')] },
      textForm,
    );
  };

  test('in any order, leaves two sound grids that agree', () =>
    fc.assert(
      fc.property(
        annotation,
        annotation,
        fc.boolean(),
        form,
        fc.infiniteStream(fc.nat()),
        (cutsA, cutsB, isPoint, textForm, dice) => {
          const texts = { a: textFor(cutsA, isPoint, textForm), b: textFor(cutsB, isPoint, 'long') };
          for (let left = 40, result; (result = agree(texts.a, texts.b)).messages.length > 0; left--) {
            expect(left).toBeGreaterThan(0);
            const [winner, loser] = dice.next().value % 2 ? ['a', 'b'] : ['b', 'a'];
            texts[loser] = result.take(winner, dice.next().value % result.messages.length);
            const { faults, tiers } = readGrid(texts[loser]);
            expect([faults, isTidy(tiers[0])]).toEqual([[], true]);
          }
          const { agreement, boundaries } = agree(texts.a, texts.b);
          expect([agreement ?? 1, boundaries.agreement ?? 1]).toEqual([1, 1]);
        },
      ),
      { numRuns: Number(process.env.FUZZ_ROUNDS ?? 200) },
    ));
});
