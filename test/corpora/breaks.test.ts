import { expect, test } from 'vitest';
import { judge } from '../../server/src/judges/break';
import { detection } from '../../server/src/judges/metrics';
import { crossJudge, findPlantedBreaks, flagSingleEdits, PLANTINGS, realTakes } from '../support/breaks';
import { CORPORA } from '../support/corpora';

const f1sOf = ({ cases }) => {
  const outcomes = cases.flatMap(({ take, assess }) =>
    assess(take)
      .slice(0, -1)
      .map(({ given, predicted }) => ({ given: Number(given), predicted: Number(predicted.label) })),
  );
  return [1, 2, 3].map((level) => detection(outcomes, level).f1);
};

test.skipIf(!CORPORA)('mandarin-breaks: accuracy, false alarms and planted errors', async () => {
  const takes = await realTakes('mandarin-breaks');
  const judged = crossJudge(takes);
  const [words, phrases, majorPhrases] = f1sOf(judged);
  expect(words).toBeGreaterThanOrEqual(95);
  expect(phrases).toBeGreaterThanOrEqual(90);
  expect(majorPhrases).toBeGreaterThanOrEqual(92);
  const assessments = judged.cases.flatMap(({ take, assess }) => assess(take));
  expect(
    assessments.filter(({ suspicion }) => suspicion >= judge.threshold).length / takes.length,
  ).toBeLessThan(0.035);

  const [whole, levels] = Object.values(PLANTINGS).map((plant) =>
    findPlantedBreaks(takes.slice(-2000), plant),
  );
  expect(whole.top50).toBeGreaterThanOrEqual(0.92);
  expect(whole.topK).toBeGreaterThanOrEqual(0.8);
  expect(levels.topK).toBeGreaterThanOrEqual(0.6);
  expect(levels.plantedShown / levels.planted).toBeGreaterThanOrEqual(1 / 3);
  expect(levels.plantedShown / levels.shown).toBeGreaterThanOrEqual(0.7);
});

test.skipIf(!CORPORA)('mandarin-50: clear mistakes show by default', async () => {
  const judged = crossJudge(await realTakes('mandarin-50'));
  expect(f1sOf(judged)[0]).toBeGreaterThanOrEqual(89);
  const counts = flagSingleEdits(judged.cases);
  const shareOf = (kind) => counts[kind].flagged / counts[kind].made;
  expect(shareOf('deleted before a pause')).toBe(1);
  expect(shareOf('2 added inside a word')).toBeGreaterThanOrEqual(0.97);
  expect(shareOf('1 added inside a word')).toBeGreaterThanOrEqual(0.88);
});
