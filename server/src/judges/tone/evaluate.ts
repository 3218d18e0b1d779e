import type { Cancellation } from '../../base/cancel';
import type { Table } from '../../base/table';
import { countOf } from '../../base/units';
import { type Outcome } from '../cdm/comparison';
import type { Folds } from '../judge';
import { accuracy } from '../metrics';
import { toneConfusionTable, withGivenTones } from '../cdm/tone-tables';
import { combine, type EvidenceSet } from './combiner';
import { gatherEvidence, likeliest, type ToneModel } from './model';

const EVERYTHING: EvidenceSet = { hasSound: true, hasCharacter: true };

/** The combined model's accuracy with each set of evidence that the corpus has, and its confusions with all of it. */
export function combinedTables(model: ToneModel, folds: Folds, cancellation: Cancellation): Table[] {
  const sets = model.juries[0].combiners;
  const outcomes = outcomesBySet(model, folds, sets, cancellation);
  return [
    {
      title: 'Tone accuracy of the combined model',
      columns: ['Evidence', 'Tone accuracy (%)'],
      rows: sets.map((set, at) => [nameOf(set), accuracy(outcomes[at])]),
      note: `${countOf(outcomes[0].length, 'syllable')}, each predicted by a model that never saw its file.`,
    },
    toneConfusionTable('Tone confusion of the combined model, % of each reference column', {
      '': outcomes[0],
    }),
  ];
}

/** The given and predicted tone of every toned syllable, where the k-th jury predicts the k-th fold. */
export function combinedOutcomes(model: ToneModel, folds: Folds, cancellation: Cancellation): Outcome[] {
  return outcomesBySet(model, folds, [EVERYTHING], cancellation)[0];
}

function nameOf({ hasSound, hasCharacter }: EvidenceSet): string {
  return ['Toneless phones', ...(hasCharacter ? ['characters'] : []), ...(hasSound ? ['sound'] : [])].join(
    ', ',
  );
}

function outcomesBySet(
  model: ToneModel,
  folds: Folds,
  sets: readonly EvidenceSet[],
  cancellation: Cancellation,
): Outcome[][] {
  const byTake = folds.flatMap((takes, fold) =>
    takes.map((take) => {
      cancellation.check();
      const { leftOut, combiners } = model.juries[fold];
      const evidence = gatherEvidence(model, take, leftOut);
      return sets.map((set) =>
        withGivenTones(
          take,
          evidence.map((own) => likeliest(combine(combiners, own, set)).tone),
        ),
      );
    }),
  );
  return sets.map((_set, at) => byTake.flatMap((outcomes) => outcomes[at]));
}
