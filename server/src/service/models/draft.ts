import { UserError } from '../../base/errors';
import type { SpanEdit } from '../../base/span';
import type { Work } from '../../base/work';
import type { Annotation } from '../../corpus/annotation';
import type { Prediction } from '../../judges/judge';
import type { GridChange, NewItem } from '../../protocol/grid-change';
import { editGrid } from '../../textgrid/edit';
import { judgeInfo, type JudgeName } from '../../judges/registry';
import { changeEach, type Rewriter, type Rewritten } from '../rewriter';
import { materialFor, predictLabels, trainLabeller } from './labelling';
import type { Survey } from './survey';

/** Learns a kind of label from the corpus, and drafts it in some grids: by default, in all that lack it. */
export async function draftCorpus(
  rewriter: Rewriter,
  survey: Survey,
  kind: JudgeName,
  chosen: readonly string[] | undefined,
  work: Work,
): Promise<Rewritten> {
  const { corpus } = rewriter;
  const unlabelled = survey.files.filter(({ takes }) => !takes.some((take) => kind in take.subjects));
  const paths = chosen ?? unlabelled.map(({ path }) => path);
  if (paths.length === 0) throw new UserError(`Every file has ${kind} labels already.`);
  const model = await trainLabeller(corpus, materialFor(survey, kind), {}, work);
  const predictions = await predictLabels(
    corpus,
    paths.map((path) => corpus.entry(path)),
    kind,
    model,
    work,
  );
  return writeDrafts(rewriter, kind, new Map(paths.map((path, index) => [path, predictions[index]])), work);
}

export function writeDrafts(
  rewriter: Rewriter,
  kind: JudgeName,
  byPath: ReadonlyMap<string, readonly Prediction[]>,
  work: Work,
): Promise<Rewritten> {
  return changeEach([...byPath.keys()], work, async (path) => {
    const before = rewriter.corpus.annotation(path);
    await rewriter.edit(before, draftEdits(before, kind, byPath.get(path) ?? []), 'Draft labels');
    return true;
  });
}

/** Adds the predictions as a new tier, and their probabilities as another. No existing tier is touched. */
function draftEdits({ grid }: Annotation, kind: JudgeName, predictions: readonly Prediction[]): SpanEdit[] {
  // Tiers named like this get no role, so that no model learns from a model's labels.
  const name = `draft ${judgeInfo(kind).title.toLowerCase()}`;
  if (grid.tiers.some((tier) => tier.name === name)) throw new UserError(`it has a tier "${name}" already`);
  if (predictions.length === 0)
    throw new UserError(`it has no ${kind === 'prominence' ? 'words' : 'syllables'} to label`);

  const isPointTier = kind === 'break';
  const shown = isPointTier ? predictions.filter(({ label }) => label !== '0') : predictions;
  const tierOf = (tierName: string, labelOf: (prediction: Prediction) => string): GridChange => ({
    kind: 'addTier',
    at: grid.tiers.length,
    name: tierName,
    tierKind: isPointTier ? 'point' : 'interval',
    items: withoutOverlaps(
      shown.map((row) => ({ start: isPointTier ? row.end : row.start, end: row.end, label: labelOf(row) })),
    ),
  });
  return editGrid(grid, [
    tierOf(name, ({ label }) => label),
    tierOf(`${name} probability`, ({ probability }) => probability.toFixed(2)),
  ]);
}

/** Where two speakers talk at once, one tier can hold only the first. */
function withoutOverlaps(items: readonly NewItem[]): NewItem[] {
  const kept: NewItem[] = [];
  for (const item of items.toSorted((a, b) => a.start - b.start)) {
    const last = kept.at(-1);
    if (!last || (item.start >= last.end && item.start > last.start)) kept.push(item);
  }
  return kept;
}
