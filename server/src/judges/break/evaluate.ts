import type { Cancellation } from '../../base/cancel';
import type { Table } from '../../base/table';
import { countOf } from '../../base/units';
import { breakLevel } from '../../prosody/labels';
import type { Folds } from '../judge';
import { detection, percentage } from '../metrics';
import { combine } from './combiner';
import type { Evidence } from './evidence';
import { gatherEvidence, type Jury } from './jury';
import { givenLabels } from './levels';
import { labelledParts } from './pieces';
import { likeliest } from './verdicts';

/** The given and the predicted level of a juncture. */
interface Outcome {
  readonly given: number;
  readonly predicted: number;
}

type Ablation = (evidence: Evidence) => Evidence;

const withoutLeans: Ablation = (evidence) => ({
  ...evidence,
  leans: evidence.leans.map((own) => own.map(() => 0)),
});
const withoutSound: Ablation = (evidence) => ({ ...withoutLeans(evidence), sound: undefined });

/** The combined model's scores, with its sources added one by one. `reference` says what the labels are. */
export function combinedTables(
  panel: readonly Jury[],
  folds: Folds,
  reference: string,
  cancellation: Cancellation,
): Table[] {
  const sets: [string, Ablation][] = [
    ['Text and timing', withoutSound],
    ['+ sound and CDPM', withoutLeans],
    ['+ neighbouring files', (evidence) => evidence],
  ];
  if (!panel[0].listener) sets.splice(1, 1);
  const outcomes = outcomesOf(
    panel,
    folds,
    cancellation,
    sets.map(([, ablation]) => ablation),
  );
  const all = outcomes[sets.length - 1];
  const levels = [...new Set(all.flatMap(({ given, predicted }) => [given, predicted]))].sort();
  const countWhere = (given: number, predicted?: number): number =>
    all.filter((own) => own.given === given && own.predicted === (predicted ?? own.predicted)).length;
  return [
    {
      title: 'Break detection with the combined model, %',
      columns: ['Evidence', 'Level', 'Breaks', 'Recall', 'Precision', 'F1', 'Accuracy'],
      rows: levels
        .filter((level) => level > 0)
        .flatMap((level) =>
          sets.map(([name], set) => {
            const { marked, recall, precision, f1, accuracy } = detection(outcomes[set], level);
            return [name, `≥ ${level}`, marked, recall, precision, f1, accuracy];
          }),
        ),
      note: `${countOf(all.length, 'juncture')}, without the last of each file, each predicted by a model that never saw its file. ${reference}`,
    },
    {
      title: 'Confusion of the combined model’s levels, % of each reference column',
      columns: ['Predicted', ...levels.map((level) => `${level} (${countWhere(level)})`)],
      rows: levels.map((predicted) => [
        String(predicted),
        ...levels.map((given) => percentage(countWhere(given, predicted), countWhere(given))),
      ]),
    },
  ];
}

/** For each ablation, every juncture but a take's last, where the k-th jury predicts the k-th fold. */
export function outcomesOf(
  panel: readonly Jury[],
  folds: Folds,
  cancellation: Cancellation,
  ablations: readonly Ablation[] = [(evidence) => evidence],
): Outcome[][] {
  const outcomes = ablations.map((): Outcome[] => []);
  folds.forEach((takes, fold) => {
    const { combiners, reader } = panel[fold];
    for (const take of takes.flatMap(labelledParts)) {
      cancellation.check();
      const [evidence, labels] = [gatherEvidence(panel[fold], take), givenLabels(take)];
      ablations.forEach((ablation, set) =>
        combine(combiners, ablation(evidence))
          .slice(0, -1)
          .forEach((shares, index) => {
            const predicted = breakLevel(reader.scale.labels[likeliest(shares)]);
            outcomes[set].push({ given: breakLevel(labels[index]), predicted });
          }),
      );
    }
  });
  return outcomes;
}
