import { argMax, firstWhere } from '../../base/numbers';
import type { TimeRange } from '../../base/units';
import type { Annotation } from '../../corpus/annotation';
import type { Corpus } from '../../corpus/corpus';
import { runIn } from '../../prosody/draft';
import type { Tier } from '../../textgrid/grid';
import type { Contour } from '../melody/contours';

/** The list of tiers to group by comes from this many files, or from as many as it takes to find the wanted one. */
const FILES_FOR_TIER_NAMES = 50;
/** Less is a boundary that was placed a little differently on two tiers. */
const LEAST_OVERLAP_SEC = 0.01;

export type Grouping = (contour: Contour) => string;

/** What contours can be grouped by. A tier wins over a built-in of the same name. */
export function groupingsOf(
  corpus: Corpus,
  contours: readonly Contour[],
  wanted?: string,
): Map<string, Grouping> {
  const paths = [...new Set(contours.map(({ path }) => path))];
  const groupings = new Map<string, Grouping>([
    ['speaker', ({ speaker }) => speaker],
    ['code', ({ code }) => code],
  ]);
  if (paths.slice(0, FILES_FOR_TIER_NAMES).some((path) => corpus.annotation(path).layout.language.tones))
    groupings.set('tone', (contour) => tonesIn(corpus.annotation(contour.path), contour));
  for (const name of tierNames(corpus, paths, wanted && groupings.has(wanted) ? undefined : wanted))
    groupings.set(name, byTier(corpus, name));
  return groupings;
}

export function tierNames(corpus: Corpus, paths: readonly string[], wanted?: string): string[] {
  const names = new Set<string>();
  for (const [filesRead, path] of paths.entries()) {
    if (filesRead >= FILES_FOR_TIER_NAMES && (!wanted || names.has(wanted))) break;
    for (const { name } of corpus.annotation(path).grid.tiers) names.add(name);
  }
  return [...names];
}

/** Where each speaker has a tier of this name, as in `Ann - tones`, a contour takes its own speaker's. */
export function byTier(corpus: Corpus, name: string): Grouping {
  return (contour) => {
    const { grid, layout } = corpus.annotation(contour.path);
    const tier =
      grid.tiers.find((other) => other.name === name) ??
      grid.tiers.find(
        (_, at) =>
          layout.tiers[at].name.trim() === name && ['', contour.speaker].includes(layout.tiers[at].speaker),
      );
    return tier ? labelOver(tier, contour) : '';
  };
}

function tonesIn({ speeches }: Annotation, range: TimeRange): string {
  return speeches
    .flatMap(({ syllables }) => {
      const { from, to } = runIn(syllables, range);
      return syllables.slice(from, to);
    })
    .flatMap(({ tone }) => tone?.name ?? [])
    .join('-');
}

/** The label that covers most of a stretch, blanks aside; or those of the points in it and at its end. */
function labelOver({ kind, starts, ends, labels }: Tier, { start, end }: TimeRange): string {
  const from = firstWhere(labels.length, (item) => ends[item] > start);
  const to = firstWhere(labels.length, (item) => starts[item] > end);
  if (kind === 'point') return labels.slice(from, to).join(' ');
  const overlap = (item: number): number => Math.min(end, ends[item]) - Math.max(start, starts[item]);
  const labelled = [...labels.slice(from, to).keys()]
    .map((at) => from + at)
    .filter((item) => labels[item].trim() !== '' && overlap(item) > LEAST_OVERLAP_SEC);
  return labelled.length > 0 ? labels[labelled[argMax(labelled.map(overlap))]] : '';
}
