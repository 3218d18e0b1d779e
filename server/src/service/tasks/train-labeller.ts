import type { TaskContext } from '../../corpus/jobs';
import type { TrainOptions } from '../../judges/judge';
import { loadLabeller } from '../models/judges';
import type { Material } from '../models/labelling';
import { loadMaterial } from '../models/training-set';

export default async function trainLabellerTask(
  input: Material & { options: TrainOptions },
  context: TaskContext,
): Promise<unknown> {
  const labeller = await loadLabeller(input.name);
  return labeller.train(await loadMaterial(context, input), input.options, context.cancellation);
}
