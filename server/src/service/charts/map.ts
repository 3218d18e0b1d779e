import { createHash } from 'node:crypto';
import { groupBy } from '../../base/collections';
import { UserError } from '../../base/errors';
import { argMax, firstWhere, sum } from '../../base/numbers';
import { Random } from '../../base/random';
import { countOf, type TimeRange } from '../../base/units';
import type { Figure } from '../../charts/figure';
import { mapChart, MOST_GROUPS } from '../../charts/map';
import type { Annotation } from '../../corpus/annotation';
import type { Corpus } from '../../corpus/corpus';
import { nounFor } from '../../melody/units';
import type { Tier } from '../../textgrid/grid';
import { MEASURE_NAMES, usableMeasure } from '../melody/contour-index';
import type { Contour } from '../melody/contours';
import { measureFor } from '../melody/search';
import type { ChartContext } from './context';
import { chosenIndex, drawn } from './contours';
import { tasks } from './tasks';

/** More points than this hide each other, and are slow to point at. */
const MOST_POINTS = 20_000;
const FEWEST_POINTS = 4;
const USUAL_CLUSTERS = 5;
/** The list of tiers to colour by comes from this many files. */
const FILES_FOR_TIER_NAMES = 50;
/** Less is a boundary that was placed a little differently on two tiers. */
const LEAST_OVERLAP_SEC = 0.01;
const SAMPLE_SEED = 2018;

export default async function map(context: ChartContext): Promise<Figure> {
  const { corpus, form, work } = context;
  const { unit: chosen, index } = await chosenIndex(context);
  const unit = nounFor(chosen);
  const voiced = index.tables.flatMap(({ codes }) => codes).flatMap((code, row) => (code ? [row] : []));
  if (voiced.length < FEWEST_POINTS) {
    throw new UserError(
      `A map needs ${FEWEST_POINTS} contours, and the corpus has ${countOf(voiced.length, `voiced ${unit}`)}.`,
    );
  }
  const rows = new Random(SAMPLE_SEED)
    .shuffle([...voiced])
    .slice(0, MOST_POINTS)
    .sort((a, b) => a - b);
  const contours = rows.map((row) => index.contour(row));

  const colourings = colouringsOf(corpus, contours, form.options.colour);
  const choices = [
    ['cluster', 'cluster'] as const,
    ...[...colourings.keys()].map((name) => [name, name] as const),
  ];
  const colour = form.choice('colour', 'Colour by', choices);
  const groupOf = colourings.get(colour);
  const clusterCount = groupOf ? 1 : form.count('clusters', 'Clusters', USUAL_CLUSTERS, MOST_GROUPS);

  const measure = usableMeasure(measureFor(corpus, contours[0].path), contours[0], index.embedders);
  const vectors = rows.map((row) => index.point(row, measure));
  const digest = vectors.reduce((hash, vector) => hash.update(vector), createHash('sha256')).digest('hex');
  const key = corpus.cache.key('map', corpus.cache.buildId, digest);
  work.progress('Laying out the map', 0, 1);
  const { positions, clusters } = await corpus.jobs.run(
    tasks.map,
    { vectors, clusterCount, key },
    work.cancellation,
  );
  work.progress('Laying out the map', 1, 1);

  const sample =
    rows.length < voiced.length ? ` A random sample of the corpus's ${countOf(voiced.length, unit)}.` : '';
  const silentCount = sum(index.tables.map(({ codes }) => codes.length)) - voiced.length;
  const silent = silentCount > 0 ? [`Left out for lack of F0: ${countOf(silentCount, unit)}.`] : [];
  return mapChart({
    title: `Map of the contours of ${countOf(rows.length, unit)}`,
    notes: [
      `t-SNE on ${MEASURE_NAMES[measure]}${groupOf ? '' : ', with k-means clusters'}.${sample}`,
      ...silent,
    ],
    groupedBy: groupOf ? colour : 'Cluster',
    points: contours.map((contour, point) => ({
      ...drawn(context, contour),
      x: positions[2 * point],
      y: positions[2 * point + 1],
      group: groupOf ? groupOf(contour) : String(clusters[point] + 1),
    })),
  });
}

/** What the map can be coloured by, beside clusters. A tier wins over a built-in of the same name. */
function colouringsOf(
  corpus: Corpus,
  contours: readonly Contour[],
  wanted?: string,
): Map<string, (contour: Contour) => string> {
  const colourings = new Map<string, (contour: Contour) => string>([
    ['speaker', ({ speaker }) => speaker],
    ['code', ({ code }) => code],
  ]);
  let filesRead = 0;
  for (const path of groupBy(contours, (contour) => contour.path).keys()) {
    const isWantedKnown = !wanted || wanted === 'cluster' || colourings.has(wanted);
    if (filesRead++ >= FILES_FOR_TIER_NAMES && isWantedKnown) break;
    const annotation = corpus.annotation(path);
    if (!colourings.has('tone') && annotation.layout.language.tones) {
      colourings.set('tone', (contour) => tonesIn(corpus.annotation(contour.path), contour));
    }
    for (const { name } of annotation.grid.tiers) {
      colourings.set(name, (contour) => {
        const tier = corpus.annotation(contour.path).grid.tiers.find((other) => other.name === name);
        return tier ? labelOver(tier, contour) : '';
      });
    }
  }
  return colourings;
}

function tonesIn({ speeches }: Annotation, { start, end }: TimeRange): string {
  return speeches
    .flatMap(({ syllables }) => {
      const firstAfter = (time: number): number =>
        firstWhere(syllables.length, (i) => syllables[i].start + syllables[i].end > 2 * time);
      return syllables.slice(firstAfter(start), firstAfter(end));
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
