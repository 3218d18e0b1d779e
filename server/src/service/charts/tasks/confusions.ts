import { groupBy } from '../../../base/collections';
import type { ConfusionMatrix } from '../../../charts/confusion';
import type { TaskContext } from '../../../corpus/jobs';
import { splitIntoFolds } from '../../../judges/cross-fitting';
import type { HeldOut } from '../../../judges/judge';
import { loadLabeller } from '../../../judges/registry';
import { loadMaterial, type Material } from '../../models/training-set';
import { type Example, examplesAt } from '../examples';

export default async function confusionsTask(
  material: Material,
  context: TaskContext,
): Promise<ConfusionMatrix<{ examples: Example[] }>[]> {
  const labeller = await loadLabeller(material.name);
  const folds = splitIntoFolds(await loadMaterial(context, material));
  return labeller
    .confusions(folds, { subject: material.subject, cancellation: context.cancellation })
    .map(confusionOf);
}

function confusionOf({ title, labels, outcomes }: HeldOut): ConfusionMatrix<{ examples: Example[] }> {
  const cells = [...groupBy(outcomes, ({ given, predicted }) => `${given} ${predicted}`).values()].map(
    (members) => ({
      given: labels[members[0].given],
      predicted: labels[members[0].predicted],
      count: members.length,
      examples: examplesAt(members),
    }),
  );
  return { title, labels, cells };
}
