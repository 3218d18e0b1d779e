import { byFrequency } from '../../base/collections';
import { csvFile } from '../../base/csv';
import { shorten } from '../../base/text';
import { countOf } from '../../base/units';
import {
  chosenClustering,
  type Clustering,
  draftClusters,
  membersOf,
  newContext,
  STEP_FORMS,
} from '../../service/charts';
import { Rewriter } from '../../service/rewriter';
import { formatOption, pathsCommand, unitOption } from '../options';
import { displayPath, print, printable, printJson, remark, reportUnchanged, send } from '../output';
import { requireGrids, withCorpus } from '../session';

export default pathsCommand()
  .addOption(unitOption())
  .option('--clusters <n>', 'how many; by default, the number with the best silhouette')
  .option('--steps <steps>', `changes, in order, with semicolons between: ${STEP_FORMS}`)
  .option('--draft <tier>', 'add the clusters to the grids, as a draft of this tier')
  .addOption(formatOption(['text', 'json', 'csv']))
  .action((paths, options) =>
    withCorpus(paths, options, async (corpus, work) => {
      requireGrids(corpus);
      const context = newContext(corpus, { options }, work);
      const clustering = await chosenClustering(context);
      if (options.format === 'json') printJson(summaryOf(clustering));
      else if (options.format === 'csv') await send(tableOf(clustering));
      else print(textOf(clustering));
      for (const line of [...context.warnings, ...clustering.sample.notes, ...clustering.cautions])
        remark(line);
      if (options.draft === undefined) return;
      const drafted = await draftClusters(new Rewriter(corpus), clustering, options.draft, work);
      reportUnchanged(drafted, 'got no full draft');
      remark(
        `Drafted model labels in ${countOf(drafted.changedFiles, 'file')}. \`intona adopt\` keeps them, and \`intona adopt --discard\` takes them back.`,
      );
    }),
  );

const rounded = (value: number): number => Number(value.toFixed(3));

function summaryOf({ sample, count, silhouettes, clusters, cautions }: Clustering): object {
  return {
    contours: sample.contours.length,
    measure: sample.measure,
    count,
    silhouettes: silhouettes.map((own) => ({ ...own, silhouette: rounded(own.silhouette) })),
    clusters: clusters.map(({ id, name, members, means, deviations, typical }) => ({
      id,
      name,
      count: members.length,
      mean: means.map(rounded),
      deviation: deviations.map(rounded),
      examples: typical.map(({ path, start, end, speaker, label }) => ({
        file: displayPath(path),
        start,
        end,
        speaker,
        label,
      })),
    })),
    warnings: cautions,
  };
}

function tableOf(clustering: Clustering): string {
  const rows = membersOf(clustering).map(({ contour: { path, start, end, speaker, label }, ...own }) => {
    return [displayPath(path), start, end, speaker, label, own.id, own.label, rounded(own.certainty)];
  });
  return csvFile(['file', 'start', 'end', 'speaker', 'label', 'cluster', 'name', 'certainty'], rows);
}

function textOf({ sample, count, silhouettes, clusters }: Clustering): string {
  const scores = silhouettes.map(
    (own) => `${own.clusters}: ${own.silhouette.toFixed(2)}${own.clusters === count ? ' (used)' : ''}`,
  );
  const blocks = clusters.flatMap(({ title, members, means, deviations, typical }) => {
    const quarters = [0, 1, 2, 3, 4].map((quarter) => Math.round((quarter * (means.length - 1)) / 4));
    const labels = members.map((at) => sample.contours[at].label).filter(Boolean);
    const commonest = byFrequency(labels).slice(0, 3);
    return [
      '',
      `Cluster ${title}: ${countOf(members.length, sample.noun)}`,
      `  F0 (st)  ${quarters.map((step) => `${means[step].toFixed(1)} ±${deviations[step].toFixed(1)}`).join('   ')}`,
      `  labels   ${commonest.map((label) => `${shorten(label, 24)} (${labels.filter((own) => own === label).length})`).join(', ') || 'none'}`,
      ...typical.map(
        ({ path, start, end }) => `  typical  ${displayPath(path)} ${start.toFixed(2)}-${end.toFixed(2)} s`,
      ),
    ];
  });
  return [`Silhouette by number of clusters: ${scores.join(', ') || 'none'}`, ...blocks]
    .map(printable)
    .join('\n');
}
