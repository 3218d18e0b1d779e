import { byFrequency, groupBy } from '../../../base/collections';
import type { TaskContext } from '../../../corpus/jobs';
import type { Labeller, Notation, TrainOptions } from '../../../judges/judge';
import { loadLabeller } from '../../../judges/registry';
import { isCommonPause } from '../../../prosody/labels';
import type { Take } from '../../../prosody/take';
import { splitSpeaker } from '../../../prosody/tier-names';
import { loadMaterial, type Material, type StoredLabeller } from '../training-set';

/** So many of a tier's labels show how it is written. */
const EXAMPLE_LABELS = 60;

export default async function trainLabellerTask(
  { options, ...material }: Material & { options: TrainOptions },
  context: TaskContext,
): Promise<StoredLabeller> {
  const { name, family, subject } = material;
  const labeller = await loadLabeller(name);
  const takes = await loadMaterial(context, material);
  const model = labeller.train(takes, { ...options, subject, cancellation: context.cancellation });
  return { family, model, notation: notationOf(labeller, takes) };
}

/** The way that most takes write their labels. */
function notationOf(labeller: Labeller, takes: readonly Take[]): Notation | undefined {
  const writings = takes.flatMap((take) => {
    const writing = labeller.writingOf?.(take);
    return writing ? { form: writing.form, tiers: writing.tiers.map((tier) => take.grid.tiers[tier]) } : [];
  });
  const namesOf = ({ tiers }: (typeof writings)[number]): string[] =>
    tiers.map(({ name }) => splitSpeaker(name.trim()).rest);
  const ways = groupBy(writings, (writing) => JSON.stringify([writing.form, namesOf(writing)]));
  const usual = [...ways.values()].sort((a, b) => b.length - a.length).at(0);
  if (!usual) return undefined;
  const examplesOf = (at: number): string[] =>
    byFrequency(usual.flatMap(({ tiers }) => tiers[at].labels))
      .filter((label) => !isCommonPause(label))
      .slice(0, EXAMPLE_LABELS);
  return {
    form: usual[0].form,
    tiers: namesOf(usual[0]).map((name, at) => ({ name, labels: examplesOf(at) })),
  };
}
