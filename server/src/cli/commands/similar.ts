import { resolve } from 'node:path';
import { Option } from '@commander-js/extra-typings';
import { MEASURES, type Measure } from '../../base/config';
import { UserError } from '../../base/errors';
import type { Work } from '../../base/work';
import type { Corpus } from '../../corpus/corpus';
import { kindOf } from '../../corpus/file-kinds';
import { WHOLE_FILE } from '../../melody/notation/lines';
import {
  type Contour,
  type ContourIndex,
  type Example,
  exampleAt,
  exampleOfCode,
  indexForSearch,
  type Neighbour,
  readMelodyModel,
} from '../../service/melody';
import { Analysis } from '../../service/analysis';
import { corpusCommand, nonNegativeNumber, positiveInteger, unitOption } from '../options';
import { displayPath, print, printable, reportFailures, send } from '../output';
import { withCorpus } from '../session';

const command = corpusCommand('grids, recordings, .melody files, or folders to search')
  .addOption(new Option('--all', 'find the neighbours of every contour').conflicts(['code', 'like']))
  .addOption(new Option('--code <code>', 'find the neighbours of a code, such as b=C').conflicts('like'))
  .option('--like <file>', 'find the neighbours of a grid or recording, or of a stretch of it')
  .option('--start <seconds>', 'with --like: where the stretch starts', nonNegativeNumber)
  .option('--end <seconds>', 'with --like: where it ends', nonNegativeNumber)
  .addOption(unitOption())
  .option('--top <n>', 'how many neighbours', positiveInteger, 5)
  .addOption(new Option('--measure <measure>', 'how contours are compared').choices(MEASURES))
  .option('--model <model>', "a file from `intona train melody`, in place of the corpus's own embeddings");

type Options = ReturnType<typeof command.opts>;

export default command.action(async (paths, options) => {
  if (!options.all && options.code === undefined && options.like === undefined) {
    throw new UserError('Say what to search for: --all, --code or --like.');
  }
  const hasTimes = options.start !== undefined || options.end !== undefined;
  if (hasTimes && !(options.like && (options.start ?? Infinity) < (options.end ?? 0))) {
    throw new UserError('--start and --end go together with --like, the earlier time first.');
  }
  const typed = options.code === undefined ? undefined : exampleOfCode(options.code);
  await withCorpus(paths, options, async (corpus, work) => {
    const model =
      options.model === undefined ? undefined : readMelodyModel(corpus.workspace, resolve(options.model));
    const survey = await new Analysis(corpus).survey(work, false);
    const example = typed ?? (await chosenExample(corpus, options));
    const wanted = { ...options, example, model };
    const { index, measure, measureName } = await indexForSearch(
      corpus,
      survey,
      wanted,
      work,
      reportFailures,
    );
    const output = options.format === 'json' ? jsonOutput(measure) : textOutput(measureName);
    for (const contour of example ? [example.contour] : everyContour(index, work)) {
      await output.write(contour, index.nearest(contour, measure, options.top));
    }
    output.end();
  });
});

function chosenExample(corpus: Corpus, { like, start, end }: Options): Promise<Example> | undefined {
  if (like === undefined) return undefined;
  return exampleAt(corpus, resolve(like), { start: start ?? WHOLE_FILE.start, end: end ?? WHOLE_FILE.end });
}

function* everyContour(index: ContourIndex, work: Work): Iterable<Contour> {
  // The results themselves show progress where they share the terminal.
  const showsProgress = !process.stdout.isTTY;
  for (let row = 0; row < index.size; row++) {
    yield index.contour(row);
    if (showsProgress) work.progress('Searching', row + 1, index.size);
  }
}

/** Rows are written as they are found: all of a large corpus's would not fit in one string. */
interface Output {
  write(contour: Contour, neighbours: readonly Neighbour[]): Promise<void>;
  end(): void;
}

function jsonOutput(measure: Measure): Output {
  const fieldsOf = ({ path, start, end, speaker, label, code }: Contour): object => {
    if (!path) return { code };
    const place = kindOf(path) === 'melody' ? { line: end } : { start, end, speaker };
    return { file: displayPath(path), ...place, label, code };
  };
  let separator = '[';
  return {
    async write(contour, found) {
      const neighbours = found.map((near) => ({
        ...fieldsOf(near),
        similarity: Number(near.similarity.toFixed(4)),
      }));
      await send(separator + JSON.stringify({ ...fieldsOf(contour), measure, neighbours }));
      separator = ',\n';
    },
    end: () => print(']'),
  };
}

function textOutput(measureName: string): Output {
  const describe = ({ path, start, end, label, code }: Contour): string => {
    if (!path) return code;
    const place = kindOf(path) === 'melody' ? `:${end}` : ` ${start.toFixed(3)}-${end.toFixed(3)}`;
    return printable(`${displayPath(path)}${place}  ${code || '(no F0)'}  ${label}`.trimEnd());
  };
  print(`Similarity is by ${measureName}.`);
  return {
    write(contour, neighbours) {
      const lines = neighbours.map((near) => `  ${near.similarity.toFixed(3)}  ${describe(near)}\n`);
      return send(`\n${describe(contour)}\n${lines.join('')}`);
    },
    end: () => undefined,
  };
}
