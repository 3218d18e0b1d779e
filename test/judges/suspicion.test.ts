import { expect, test } from 'vitest';
import { mean, softmax } from '../../server/src/base/numbers';
import { Random } from '../../server/src/base/random';
import { calibrate, slipsFrom, suspect, thresholdAgainstFlood } from '../../server/src/judges/suspicion';
import { feedbackOn, withFeedback } from '../../server/src/service/models/feedback';

const usual = slipsFrom(3, () => 0.005);
const unlearnt = { slips: usual, sharpening: 0 };

/** Labels of three classes, of which a share of the true 1s are written as 2. */
function labelsWith(slipRate: number) {
  const random = new Random(1);
  return Array.from({ length: 12_000 }, () => {
    const posterior = softmax([0, 1, 2].map(() => random.normal(0, 4)));
    let rest = random.next();
    const truth = posterior.findIndex((share) => (rest -= share) <= 0);
    return { truth, posterior, given: truth === 1 && random.next() < slipRate ? 2 : truth };
  });
}

test("a corpus's own slip is learnt, and suspicion is then the share of labels that are wrong", () => {
  const labels = labelsWith(0.1);
  const { slips, sharpening } = calibrate(labels, usual);
  expect(slips[1][2]).toBeCloseTo(0.1, 1.6);
  expect(slips[2][1]).toBeLessThan(0.01);
  const judged = labels.map((label) => ({ ...label, ...suspect({ slips, sharpening }, label) }));
  for (const [low, high] of [
    [0.1, 0.5],
    [0.5, 1],
  ]) {
    const own = judged.filter(({ suspicion }) => suspicion >= low && suspicion < high);
    const wrong = mean(own.map(({ truth, given }) => Number(truth !== given)));
    expect(mean(own.map(({ suspicion }) => suspicion))).toBeCloseTo(wrong, 0.8);
  }
});

test('a clean corpus still flags a label that is plainly wrong', () => {
  const { slips } = calibrate(labelsWith(0), usual);
  expect(slips[1][2]).toBeLessThan(0.005);
  expect(suspect({ slips, sharpening: 0 }, { given: 2, posterior: [0, 0.9999, 0.0001] })).toEqual({
    suspicion: expect.closeTo(0.9, 0.7),
    suggested: 1,
  });
});

test('of many doubtful flags only a few are shown, and of many sure ones all', () => {
  const shownOf = (least: number, most: number) => {
    const labels = Array.from({ length: 100 }, (_, at) => {
      const share = least + ((most - least) * at) / 100;
      return { given: 0, posterior: [share, 1 - share, 0] };
    });
    const threshold = thresholdAgainstFlood(labels, unlearnt, 0.5);
    return labels.filter((label) => suspect(unlearnt, label).suspicion >= threshold).length;
  };
  expect([shownOf(0.001, 0.004), shownOf(0.0001, 0.001)]).toEqual([20, 100]);
});

test('a class that is also right counts for the label', () => {
  const label = { given: 0, posterior: [0.001, 0.99, 0.009] };
  expect(suspect(unlearnt, label).suspicion).toBeGreaterThan(0.8);
  expect(suspect(unlearnt, { ...label, alsoRight: [1] })).toEqual({
    suspicion: expect.closeTo(0, 3),
    suggested: 2,
  });
});

test('keeps lower the flags of their own slip, and accepts raise them', () => {
  const decided = (count, more) =>
    Array(count).fill({
      rule: 'suspect-break',
      tier: 'breaks',
      label: '1',
      suggested: '2',
      suspicion: 0.7,
      ...more,
    });
  const after = (decisions, given = '1') =>
    withFeedback('break', feedbackOn('break', '', decisions), { given, suggested: '2', suspicion: 0.7 })
      .suspicion;
  expect(after(decided(3))).toBeCloseTo(0.41, 2);
  expect(after(decided(3, { accepted: true }))).toBeGreaterThan(0.78);
  expect(after([...decided(7, { accepted: true }), ...decided(3)])).toBeCloseTo(0.7, 3);
  const unmoved = [after(decided(1)), after(decided(3), '0'), after(decided(3, { rule: 'suspect-tone' }))];
  expect(unmoved).toEqual([0.7, 0.7, 0.7]);
});
