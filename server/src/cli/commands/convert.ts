import { dirname, join, resolve } from 'node:path';
import { Command, Option } from '@commander-js/extra-typings';
import { UserError } from '../../base/errors';
import { countOf } from '../../base/units';
import type { Work } from '../../base/work';
import type { Corpus } from '../../corpus/corpus';
import { formatOf, FORMATS } from '../../formats';
import { GRID_FORMS } from '../../protocol/conversion';
import { convertJoined } from '../../service/companions';
import { changeEach } from '../../service/rewriter';
import { convertFile, filesToConvert, TARGETS } from '../../service/versions';
import { writeGridOutput } from '../grid-output';
import { formatOption } from '../options';
import { displayPath, remark } from '../output';
import { isSameFile } from '../protect';
import { whileWriting, withCorpus } from '../session';

const command = new Command()
  .argument('<path>', "a grid in any format, a folder of them, or a vendor's prosody text")
  .addOption(
    new Option('--to <form>', 'the form to write').choices([...TARGETS, 'json']).makeOptionMandatory(),
  )
  .addOption(
    new Option(
      '--from <format>',
      "the format to read, where the extension does not tell; or which of a folder's files",
    ).choices([...new Set(FORMATS.map(({ id }) => id))]),
  )
  .option('--out <path>', 'write here and not to standard output; it may be the grid itself')
  .option('--utf8', 'write UTF-8 where Praat would write UTF-16')
  .option('--force', 'convert despite faults, lost comments or a guessed encoding, and replace another file')
  // Scripts pass it to every command. `--to` says what is written.
  .addOption(formatOption().hideHelp());

type Options = ReturnType<typeof command.opts>;

export default command.action((file, options) =>
  withCorpus(
    [file],
    { out: options.out, outputs: options.to === 'json' ? [options.out] : [] },
    async (corpus, work) => {
      const { grid, text } = corpus.files;
      const isFolder = corpus.workspace.stat(resolve(file))?.isFolder;
      const isDelivery = text.length > 0 || (isFolder && grid.some((path) => formatOf(path).companion));
      if (isDelivery && !options.from) await convertDelivery(corpus, options, work);
      else if (isFolder) await convertFolder(corpus, file, options, work);
      else {
        const written = await writeConverted(corpus, file, options);
        if (written[0] !== options.out) remark(`Wrote ${countOf(written.length, 'file')} to ${options.out}`);
      }
    },
  ),
);

async function convertDelivery(corpus: Corpus, { to, out, force }: Options, work: Work): Promise<void> {
  const form = GRID_FORMS.find((each) => each === to);
  if (!form) throw new UserError(`A delivery becomes TextGrids: choose another form than ${to}.`);
  if (out === undefined || corpus.workspace.stat(resolve(out))?.isFolder === false)
    throw new UserError('A delivery becomes one TextGrid for each id: name a folder for them with --out.');
  const output = { folder: resolve(out), form, replaces: force };
  const { changedFiles, failures } = await convertJoined(corpus, output, work);
  for (const failure of failures) remark(`Not written: ${failure}`);
  remark(`Wrote ${countOf(changedFiles, 'TextGrid')} to ${out}`);
  if (failures.length > 0) process.exitCode = 1;
}

/** Subfolders are kept. A file that fails is named, and the rest go on. */
async function convertFolder(corpus: Corpus, folder: string, options: Options, work: Work): Promise<void> {
  const { from, out } = options;
  const paths = filesToConvert(corpus, from);
  if (paths.length === 0)
    throw new UserError(
      from
        ? `There is no ${from} file in ${folder}`
        : `There is no grid in ${folder}. Name its files' format with --from.`,
    );
  if (out === undefined || corpus.workspace.stat(resolve(out))?.isFolder === false)
    throw new UserError('Name a folder for the converted files with --out.');
  const sources = new Map<string, string>();
  const { failures } = await whileWriting(work, () =>
    changeEach(paths, work, async (path) => {
      const own = { ...options, out: join(out, dirname(corpus.nameOf(path))), isIntoFolder: true };
      return (await writeConverted(corpus, displayPath(path), own, sources)).length > 0;
    }),
  );
  for (const { path, cause } of failures) remark(`${displayPath(path)}: ${cause}`);
  remark(`Wrote ${countOf(sources.size, 'file')} to ${out}`);
  if (failures.length > 0) process.exitCode = 1;
}

/** @param sources What each file that this run has written was made from. Not even `--force` replaces those. */
async function writeConverted(
  corpus: Corpus,
  file: string,
  options: Options & { isIntoFolder?: boolean },
  sources = new Map<string, string>(),
): Promise<(string | undefined)[]> {
  const parts = await convertFile(corpus, file, {
    ...options,
    isSource: (out) => isSameFile(corpus, file, out),
    remark: remarkingOnce(),
  });
  for (const { out, bytes, hasFaults } of parts) {
    const key = out?.toLowerCase() ?? '';
    if (sources.has(key)) throw new UserError(`${out} was just made from ${sources.get(key)}, and is kept.`);
    // JSON replaces the file that was named, as a table does, but not one whose name comes from an id.
    writeGridOutput(corpus, bytes, {
      out,
      force: options.force || (options.to === 'json' && out === options.out),
    });
    sources.set(key, file);
    if (hasFaults) process.exitCode = 1;
  }
  return parts.map(({ out }) => out);
}

/** What holds for several grids is said once. */
function remarkingOnce(): (line: string) => void {
  const said = new Set<string>();
  return (line) => {
    if (!said.has(line)) remark(line);
    said.add(line);
  };
}
