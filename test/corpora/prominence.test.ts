import { expect, test } from 'vitest';
import { lazy } from '../../server/src/base/collections';
import { labeller } from '../../server/src/judges/prominence';
import { scores } from '../../server/src/judges/prominence/evaluate';
import { frenchFiles, judgeWithPlantedErrors } from '../support/prominence';
import { foldsOf, forTraining } from '../support/takes';

const files = lazy(frenchFiles);

test('prominent words are found in files that were not trained on', async () => {
  const [tested, ...others] = foldsOf((await files()).flat());
  const model = labeller.train(others.flat(), forTraining());
  const given = tested.flatMap(({ speech }) => speech.words.map((word) => word.isProminent));
  const found = tested.flatMap((take) =>
    labeller.predict(model, take).map(({ label }) => label === 'prominent'),
  );
  expect(scores(given, found)[2]).toBeGreaterThan(79);
});

test('swapped labels rank high, and few others are shown', async () => {
  const { planted, shown, plantedAmong, judged } = judgeWithPlantedErrors(await files(), 0.01);
  expect(plantedAmong(50)).toBeGreaterThan(28);
  expect(plantedAmong(planted) / planted).toBeGreaterThan(0.38);
  expect(shown - plantedAmong(shown)).toBeLessThan(judged / 1000);
});
