import type { Entry } from '../../../corpus/entry';
import type { TaskContext } from '../../../corpus/jobs';
import { loadTakes } from '../../../corpus/takes';
import type { Prediction } from '../../../judges/judge';
import { type JudgeName, loadLabeller } from '../../../judges/registry';

export default async function predictTask(
  { name, model, entries }: { name: JudgeName; model: unknown; entries: Entry[] },
  context: TaskContext,
): Promise<Prediction[][]> {
  const labeller = await loadLabeller(name);
  const all: Prediction[][] = [];
  for (const entry of entries) {
    const { takes } = await loadTakes(context, entry, true);
    all.push(takes.flatMap((take) => labeller.predict(model, take)).sort((a, b) => a.start - b.start));
  }
  return all;
}
