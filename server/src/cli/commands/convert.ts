import { resolve } from 'node:path';
import { Command, Option } from '@commander-js/extra-typings';
import { UserError } from '../../base/errors';
import { countOf } from '../../base/units';
import type { Work } from '../../base/work';
import type { Corpus } from '../../corpus/corpus';
import { formatOf, FORMATS } from '../../formats';
import { GRID_FORMS } from '../../protocol/conversion';
import { convertJoined } from '../../service/companions';
import { convertFile, TARGETS } from '../../service/versions';
import { writeGridOutput } from '../grid-output';
import { formatOption } from '../options';
import { remark } from '../output';
import { isSameFile } from '../protect';
import { withCorpus } from '../session';

const command = new Command()
  .argument('<file>', "a grid in any format, or a vendor's delivery: its folder or its prosody text")
  .addOption(
    new Option('--to <form>', 'the form to write').choices([...TARGETS, 'json']).makeOptionMandatory(),
  )
  .addOption(
    new Option('--from <format>', 'the format to read, where the extension does not tell').choices([
      ...new Set(FORMATS.map(({ id }) => id)),
    ]),
  )
  .option('--out <file>', 'write here and not to standard output; it may be the grid itself')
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
      if (isFolder && text.length === 0 && !grid.some((path) => formatOf(path).companion))
        throw new UserError(`${file} is a folder, and no vendor's delivery. Convert one grid at a time.`);
      if (isFolder || (text.length > 0 && !options.from)) await convertFolder(corpus, options, work);
      else await writeConverted(corpus, file, options);
    },
  ),
);

async function convertFolder(corpus: Corpus, { to, out, force }: Options, work: Work): Promise<void> {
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

async function writeConverted(corpus: Corpus, file: string, options: Options): Promise<void> {
  const parts = await convertFile(corpus, file, {
    ...options,
    isSource: (out) => isSameFile(corpus, file, out),
    remark: remarkingOnce(),
  });
  // JSON replaces the file that was named, as a table does, but not one whose name comes from an id.
  for (const { out, bytes } of parts)
    writeGridOutput(corpus, bytes, {
      out,
      force: options.force || (options.to === 'json' && out === options.out),
    });
  if (parts[0].out !== options.out) remark(`Wrote ${countOf(parts.length, 'file')} to ${options.out}`);
  if (parts.some(({ hasFaults }) => hasFaults)) process.exitCode = 1;
}

/** What holds for several grids is said once. */
function remarkingOnce(): (line: string) => void {
  const said = new Set<string>();
  return (line) => {
    if (!said.has(line)) remark(line);
    said.add(line);
  };
}
