import { join, resolve } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { messageOf, UserError } from '../../base/errors';
import { mean } from '../../base/numbers';
import { applyEdits } from '../../base/span';
import { countOf, formatMs } from '../../base/units';
import type { Corpus } from '../../corpus/corpus';
import { alignCorpus, draftChanges, type FileAlignment, movingChanges, shiftsOf } from '../../service/align';
import { Rewriter } from '../../service/rewriter';
import { encodeText } from '../../textgrid/file';
import { filesFromOption, formatOption, nonNegativeNumber } from '../options';
import { displayPath, print, printable, printJson, remark } from '../output';
import { withSurvey } from '../survey';

const DEFAULT_REACH_SEC = 0.2;
/** Time and memory grow with the reach, and no labelling that is worth starting from is further out. */
const MAX_REACH_SEC = 2;

interface Options {
  out?: string;
  draft?: boolean;
  inPlace?: boolean;
  reach: number;
  filesFrom?: string;
  format: string;
}

interface Row {
  readonly file: string;
  readonly boundaries: number;
  readonly moved: number;
  /** In seconds, over the boundaries that move. */
  readonly meanShift: number;
  readonly largestShift: number;
  readonly written?: string;
}

export default function align(command: Command): void {
  command
    .argument('[path...]', 'grids, or folders to search')
    .option('--out <folder>', 'write re-aligned copies of the grids there')
    .addOption(
      new Option('--draft', 'add the re-aligned tiers to each grid, beside its own').conflicts('out'),
    )
    .addOption(
      new Option('--in-place', "move the boundaries of each grid's own tiers").conflicts(['out', 'draft']),
    )
    .option('--reach <seconds>', 'how far a boundary may move', parseReach, DEFAULT_REACH_SEC)
    .addOption(filesFromOption())
    .addOption(formatOption())
    .action(run);
}

function parseReach(text: string): number {
  const reach = nonNegativeNumber(text);
  if (reach > MAX_REACH_SEC) throw new InvalidArgumentError(`It can be ${MAX_REACH_SEC} seconds at most.`);
  return reach;
}

async function run(paths: string[], options: Options): Promise<void> {
  const rows = await withSurvey(paths, options, async (corpus, survey, work) =>
    (await alignCorpus(corpus, survey, options.reach, work)).flatMap((alignment) => {
      try {
        if (alignment.whyNot) throw new UserError(alignment.whyNot);
        return [rowOf(alignment, write(corpus, alignment, options))];
      } catch (error) {
        remark(`${displayPath(alignment.path)} was not aligned: ${messageOf(error)}`);
        process.exitCode = 2;
        return [];
      }
    }),
  );
  if (options.format === 'json') printJson(rows);
  else for (const row of rows) print(describe(row));
  if (rows.length > 0 && !options.out && !options.draft && !options.inPlace) {
    remark('Nothing was written. Add --out FOLDER, --draft or --in-place.');
  }
}

/** The path that was written, if any. */
function write(
  corpus: Corpus,
  { path, speakers }: FileAlignment,
  { out, draft, inPlace }: Options,
): string | undefined {
  if (!out && !draft && !inPlace) return undefined;
  const before = corpus.onDisk(path);
  const changes = (draft ? draftChanges : movingChanges)(before.grid, speakers);
  const after = before.withText(applyEdits(before.text, before.editsFor(changes)));
  if (!out) {
    if (changes.length === 0) return undefined;
    new Rewriter(corpus).save(before, after);
    return path;
  }
  const target = join(resolve(out), corpus.nameOf(path));
  if (corpus.workspace.stat(target))
    throw new UserError(`${displayPath(target)} exists, and would be replaced`);
  corpus.workspace.write(target, encodeText(after.text, after.file));
  return target;
}

function rowOf(alignment: FileAlignment, written: string | undefined): Row {
  const shifts = shiftsOf(alignment).map(Math.abs);
  const moved = shifts.filter((shift) => shift > 0);
  const rounded = (sec: number): number => Number(sec.toFixed(4));
  return {
    file: displayPath(alignment.path),
    boundaries: shifts.length,
    moved: moved.length,
    meanShift: rounded(mean(moved) || 0),
    largestShift: rounded(moved.reduce((a, b) => Math.max(a, b), 0)),
    written: written && displayPath(written),
  };
}

function describe({ file, boundaries, moved, meanShift, largestShift }: Row): string {
  const sizes =
    moved > 0 ? `, by ${formatMs(meanShift)} on average and ${formatMs(largestShift)} at most` : '';
  return `${printable(file)}: ${moved} of ${countOf(boundaries, 'boundary', 'boundaries')} move${sizes}`;
}
