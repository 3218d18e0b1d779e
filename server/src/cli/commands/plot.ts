import { extname, resolve } from 'node:path';
import { Argument, Command } from '@commander-js/extra-typings';
import { UserError } from '../../base/errors';
import { UNIT_FORMS } from '../../melody/units';
import { type Chart, CHART_KINDS, type OptionName, withPrintSize } from '../../protocol/charts';
import { makeChart } from '../../service/charts';
import { formatOption } from '../options';
import { printJson, remark } from '../output';
import { requireGrids, withCorpus } from '../session';

const OPTIONS: Record<OptionName, [value: string, help: string]> = {
  start: ['time', 'f0, neighbours: where the stretch starts'],
  end: ['time', 'f0, neighbours: where it ends'],
  tiers: ['list', 'f0: the tiers to draw, by name or number, with commas between'],
  scale: ['unit', 'f0: hz or st'],
  channel: ['n', "f0: the recording's channel, from 1"],
  letters: ['on|off', "f0: the slopes' letters"],
  title: ['on|off', 'the title'],
  key: ['on|off', 'the legends, and the lines under the title'],
  width: ['mm', "the figure's width on paper"],
  height: ['mm', 'its height'],
  code: ['letters', 'neighbours: a melody code to search for, such as b=C'],
  unit: ['unit', `neighbours, map, clusters, patterns: ${UNIT_FORMS}`],
  top: ['n', 'neighbours: how many to draw'],
  colour: ['by', "map: cluster, speaker, tone, code, or a tier's name"],
  clusters: ['n', 'map, clusters: how many clusters'],
  steps: ['steps', 'map, clusters: changes to the clusters, as for `intona cluster`'],
  by: ['context', "patterns: speaker or a tier's name; for tones, speaker, position, before or after"],
  phrase: ['syllables', 'patterns: a phrase to model, such as "zhang1 xing* chen2 # he2 # ma* li4"'],
  focus: ['focus', 'patterns: the model for a phrase, position or tone'],
  labels: ['kind', 'patterns: tone or tier:NAME; confusion: also break or prominence'],
};

const WRITERS: Record<string, ((chart: Chart) => Promise<string> | string) | undefined> = {
  '.svg': async ({ spec, size }) =>
    withPrintSize(await (await import('../../charts/render')).renderSvg(spec), size),
  '.csv': ({ csv }) => csv,
  '.json': ({ spec }) => JSON.stringify(spec),
};

const command = new Command()
  .addArgument(new Argument('<chart>', 'the chart to draw').choices(CHART_KINDS))
  .argument(
    '<path...>',
    'grids, or folders to search; a grid that comes first is the one that f0 and neighbours show',
  )
  .requiredOption('--out <file>', 'the picture (.svg), its data (.csv) or its Vega-Lite spec (.json)')
  .addOption(formatOption());
for (const [name, [value, help]] of Object.entries(OPTIONS)) command.option(`--${name} <${value}>`, help);

export default command.action(async (kind, paths, { out, format, ...options }) => {
  const write = WRITERS[extname(out).toLowerCase()];
  if (!write)
    throw new UserError(`The name after --out must end in .svg, .csv or .json, and ${out} does not.`);
  await withCorpus(paths, { outputs: [out] }, async (corpus, work) => {
    requireGrids(corpus);
    const path = corpus.files.grid.find((grid) => grid === corpus.roots[0]);
    const chart = await makeChart(corpus, { kind, path, options }, work);
    const unused = Object.keys(options).find(
      (name) => !chart.controls.some((control) => control.name === name),
    );
    if (unused) throw new UserError(`--${unused} has no effect on this ${kind} chart.`);
    for (const warning of [...chart.warnings, ...chart.notes, ...(chart.clustering?.cautions ?? [])])
      remark(warning);
    corpus.workspace.write(resolve(out), await write(chart));
    if (format === 'json') printJson({ file: out, title: chart.title });
  });
});
