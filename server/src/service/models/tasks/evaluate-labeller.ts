import type { Table } from '../../../base/table';
import type { TaskContext } from '../../../corpus/jobs';
import { dealFolds, splitByFold } from '../folds';
import { loadLabeller } from '../judges';
import type { Material } from '../labelling';
import { loadMaterial } from '../training-set';

export default async function evaluateLabellerTask(
  material: Material,
  context: TaskContext,
): Promise<Table[]> {
  const labeller = await loadLabeller(material.name);
  const folds = dealFolds(material.entries.map(({ path }) => path));
  return labeller.evaluate(splitByFold(await loadMaterial(context, material), folds), context.cancellation);
}
