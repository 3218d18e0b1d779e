import { groupBy } from '../../base/collections';
import { UserError } from '../../base/errors';
import type { Work } from '../../base/work';
import type { DraftLabel } from '../../judges/judge';
import { judgeInfo, type JudgeName, LABELLERS } from '../../judges/registry';
import { OTHER } from '../../languages/general';
import type { DraftKind } from '../../protocol/drafts';
import type { GridChange } from '../../protocol/grid-change';
import type { GridData } from '../../textgrid/grid';
import { mention } from '../../textgrid/spelling';
import { hasSubject, materialFor, predictLabels, subjectsIn, trainLabeller } from '../models/labelling';
import type { Survey } from '../models/survey';
import type { Material } from '../models/training-set';
import type { Rewriter, Rewritten } from '../rewriter';
import { draftName, probabilityName } from './tiers';

/** What the corpus has labels to learn from. */
export function draftKinds(survey: Survey): DraftKind[] {
  return LABELLERS.flatMap(({ name, title }) =>
    subjectsIn(survey, name).map((subject) => ({
      kind: name,
      tier: subject || undefined,
      title: subject || title,
      unlabelled: lacking(survey, materialFor(survey, name, subject || undefined)).length,
    })),
  );
}

/**
 * Learns a kind of label from the corpus, and drafts it in some grids: by default, in all that lack it or,
 * failing those, in the parts that lack it.
 */
export async function draftCorpus(
  rewriter: Rewriter,
  survey: Survey,
  { kind, tier, paths: chosen }: { kind: JudgeName; tier?: string; paths?: readonly string[] },
  work: Work,
): Promise<Rewritten> {
  const { corpus } = rewriter;
  if (subjectsIn(survey, kind).length === 0)
    throw new UserError(`${judgeInfo(kind).unused}, so there is nothing to learn from.`);
  const material = materialFor(survey, kind, tier);
  const unlabelled = chosen ?? lacking(survey, material);
  const paths = unlabelled.length > 0 ? unlabelled : material.entries.map(({ path }) => path);
  const stored = await trainLabeller(corpus, material, {}, work);
  const surveyed = new Map(survey.entries.map((entry) => [entry.path, entry]));
  const entries = paths.map((path) => surveyed.get(path) ?? corpus.entry(path));
  const labelled = await predictLabels(corpus, entries, { name: kind, stored, drafts: true }, work);
  const byPath = paths
    .map((path, index) => [path, labelled[index].drafts] as const)
    .filter(([, drafts]) => unlabelled.length > 0 || drafts.some(({ isLabelled }) => !isLabelled));
  if (byPath.length === 0)
    throw new UserError(
      `Every file in the labelled files' language has ${material.subject || kind} labels already.`,
    );
  return writeDrafts(rewriter, new Map(byPath), work);
}

/** Adds tiers, and touches no existing one. */
export function writeDrafts(
  rewriter: Rewriter,
  byPath: ReadonlyMap<string, readonly DraftLabel[]>,
  work: Work,
): Promise<Rewritten> {
  return rewriter.editEach([...byPath.keys()], work, 'Draft labels', ({ path, grid }) =>
    draftTiers(grid, byPath.get(path) ?? []),
  );
}

/** The files of the labelled ones' language that lack the labels. Without its tones, a file may not show its language. */
function lacking({ files }: Survey, material: Material): string[] {
  const unlabelled = files.filter(({ takes }) => !takes.some((take) => hasSubject(take, material)));
  const inLanguage = (id: string): string[] =>
    unlabelled.filter(({ takes }) => takes.some(({ family }) => family === id)).map(({ path }) => path);
  const own = inLanguage(material.family);
  return own.length === 0 && material.name === 'tone' ? inLanguage(OTHER) : own;
}

function draftTiers({ tiers }: GridData, drafts: readonly DraftLabel[]): GridChange[] {
  if (drafts.length === 0)
    throw new UserError('the model finds nothing to label: it may lack the tiers or the audio');
  return [...groupBy(drafts, ({ tier }) => String(tier))].flatMap(([target, own]) => {
    if (tiers.some(({ name }) => name === draftName(target)))
      throw new UserError(`it has a tier ${mention(draftName(target))} already. Adopt or delete it first`);
    const items = withoutOverlaps(own);
    const tierOf = (name: string, labelOf: (draft: DraftLabel) => string): GridChange => ({
      kind: 'addTier',
      at: tiers.length,
      name,
      tierKind: items.every(({ start, end }) => start === end) ? 'point' : 'interval',
      items: items.map((draft) => ({ start: draft.start, end: draft.end, label: labelOf(draft) })),
    });
    return [
      tierOf(draftName(target), ({ label }) => label),
      tierOf(probabilityName(target), ({ probability }) => probability.toFixed(2)),
    ];
  });
}

/** Where two speakers talk at once, one tier can hold only the first. */
export function withoutOverlaps(items: readonly DraftLabel[]): DraftLabel[] {
  const kept: DraftLabel[] = [];
  for (const item of items.toSorted((a, b) => a.start - b.start)) {
    const last = kept.at(-1);
    if (!last || (item.start >= last.end && item.start > last.start)) kept.push(item);
  }
  return kept;
}
