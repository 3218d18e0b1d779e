import type { Table } from '../../../base/table';
import type { TaskContext } from '../../../corpus/jobs';
import { splitIntoFolds } from '../../../judges/cross-fitting';
import { loadLabeller } from '../../../judges/registry';
import { loadMaterial, type Material } from '../training-set';

export default async function evaluateLabellerTask(
  material: Material,
  context: TaskContext,
): Promise<Table[]> {
  const labeller = await loadLabeller(material.name);
  const folds = splitIntoFolds(await loadMaterial(context, material));
  return labeller.evaluate(folds, { subject: material.subject, cancellation: context.cancellation });
}
