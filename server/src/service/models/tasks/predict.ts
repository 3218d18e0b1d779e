import type { Annotation } from '../../../corpus/annotation';
import type { Entry } from '../../../corpus/entry';
import type { TaskContext } from '../../../corpus/jobs';
import { loadTakes } from '../../../corpus/takes';
import type { DraftLabel, Labeller, Prediction } from '../../../judges/judge';
import { type JudgeName, loadLabeller } from '../../../judges/registry';
import type { Take } from '../../../prosody/take';
import type { StoredLabeller } from '../training-set';

export interface Wanted {
  readonly name: JudgeName;
  readonly stored: StoredLabeller;
  readonly drafts: boolean;
}

export interface Labelled {
  /** In time order. */
  readonly predictions: Prediction[];
  /** Each with its tier's full name. */
  readonly drafts: DraftLabel[];
}

export default async function predictTask(
  { name, stored, drafts, entry }: Wanted & { entry: Entry },
  context: TaskContext,
): Promise<Labelled> {
  const labeller = await loadLabeller(name);
  const { annotation, takes } = await loadTakes(context, entry, true);
  const byTake = takes.map((take) => labeller.predict(stored.model, take));
  const drafted = drafts
    ? takes.flatMap((take, at) => draftOf(labeller, stored, annotation, take, byTake[at]))
    : [];
  // A file that is labelled throughout gets a draft to compare with.
  const fresh = drafted.filter(({ isLabelled }) => !isLabelled);
  return {
    predictions: byTake.flat().sort((a, b) => a.start - b.start),
    drafts: fresh.length > 0 ? fresh : drafted,
  };
}

function draftOf(
  labeller: Labeller,
  { model, notation }: StoredLabeller,
  { layout }: Annotation,
  take: Take,
  predictions: readonly Prediction[],
): DraftLabel[] {
  if (predictions.length === 0) return [];
  const { speaker } = take.speech.roles;
  const fullName = (tier: number | string): string => {
    const isOwn = (own: (typeof layout.tiers)[number]): boolean =>
      own.name === tier && own.speaker === speaker;
    const found = typeof tier === 'number' ? tier : layout.tiers.findIndex(isOwn);
    return found >= 0 ? take.grid.tiers[found].name.trim() : speaker ? `${speaker} - ${tier}` : String(tier);
  };
  const drafts = labeller.draft(model, take, predictions, notation);
  return drafts.map((draft) => ({ ...draft, tier: fullName(draft.tier) }));
}
