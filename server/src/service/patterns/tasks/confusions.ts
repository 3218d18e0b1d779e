import type { Cancellation } from '../../../base/cancel';
import { groupBy } from '../../../base/collections';
import type { TaskContext } from '../../../corpus/jobs';
import {
  isInner,
  junctureOutcomes,
  withBestReference,
  WORD_PLACES,
  wordPlaceOutcomes,
} from '../../../judges/cdm/break-tables';
import type { Folds, Outcome } from '../../../judges/cdm/comparison';
import { toneOutcomes } from '../../../judges/cdm/tone-tables';
import { required, trainCdmFolds } from '../../../judges/cdm/train';
import { combinedOutcomes } from '../../../judges/tone/evaluate';
import { trainToneFolds } from '../../../judges/tone/model';
import { TONES } from '../../../models/cdm/context';
import { dealFolds, splitByFold } from '../../models/folds';
import type { Material } from '../../models/labelling';
import { loadMaterial } from '../../models/training-set';
import type { Confusion } from '../confusion';
import { examplesOf } from '../material';

export default async function confusionsTask(material: Material, context: TaskContext): Promise<Confusion[]> {
  const folds = splitByFold(
    await loadMaterial(context, material),
    dealFolds(material.entries.map(({ path }) => path)),
  );
  return (material.name === 'tone' ? toneConfusions : breakConfusions)(folds, context.cancellation);
}

function toneConfusions(folds: Folds, cancellation: Cancellation): Confusion[] {
  const matrix = (title: string, outcomes: Outcome[]): Confusion =>
    confusionOf(title, TONES.map(String), outcomes, TONES[0]);
  const combined = combinedOutcomes(required(trainToneFolds(folds, cancellation)), folds, cancellation);
  const plain = trainCdmFolds(folds, 'tone', cancellation);
  return [
    matrix('Combined model', combined),
    ...('missing' in plain ? [] : [matrix('CDTM', toneOutcomes(folds, plain, cancellation))]),
  ];
}

function breakConfusions(allFolds: Folds, cancellation: Cancellation): Confusion[] {
  const { folds, source } = withBestReference(allFolds);
  const outcomes = junctureOutcomes(
    folds,
    required(trainCdmFolds(folds, 'position', cancellation)),
    cancellation,
  );
  return [
    confusionOf(`CDPM: boundaries, against ${source}`, ['none', 'word', 'phrase'], outcomes.filter(isInner)),
    confusionOf('CDPM: position in the word', WORD_PLACES, wordPlaceOutcomes(outcomes)),
  ];
}

/** @param first The class that the first label names. */
function confusionOf(
  title: string,
  labels: readonly string[],
  outcomes: readonly Outcome[],
  first = 0,
): Confusion {
  const cells = [...groupBy(outcomes, ({ given, recognised }) => `${given} ${recognised}`).values()].map(
    (members) => ({
      given: labels[members[0].given - first],
      predicted: labels[members[0].recognised - first],
      count: members.length,
      examples: examplesOf(members),
    }),
  );
  return { title, labels, cells };
}
