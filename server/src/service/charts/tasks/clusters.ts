import { cached } from '../../../corpus/cache';
import type { TaskContext } from '../../../corpus/jobs';
import { cluster } from '../../../models/map/clusters';
import { applySteps, type Group, type Step } from '../../../models/map/steps';
import mapTask, { type Points } from './map';

export default async function clustersTask(
  input: Points & { count: number; steps: Step[] },
  context: TaskContext,
): Promise<Group[]> {
  const { vectors, key, count, steps } = input;
  const { cache } = context;
  const clusters = await cached(cache, cache.key('clusters', key, count), () => cluster(vectors, count));
  const positions = steps.some(({ verb }) => verb === 'select') ? await mapTask(input, context) : undefined;
  return applySteps(vectors, clusters, steps, positions);
}
