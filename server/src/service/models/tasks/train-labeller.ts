import type { TaskContext } from '../../../corpus/jobs';
import type { TrainOptions } from '../../../judges/judge';
import { loadLabeller } from '../../../judges/registry';
import { loadMaterial, type Material } from '../training-set';

export default async function trainLabellerTask(
  input: Material & { options: TrainOptions },
  context: TaskContext,
): Promise<unknown> {
  const labeller = await loadLabeller(input.name);
  return labeller.train(await loadMaterial(context, input), {
    ...input.options,
    subject: input.subject,
    cancellation: context.cancellation,
  });
}
