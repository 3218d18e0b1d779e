import { join, resolve } from 'node:path';
import { Command, Option } from '@commander-js/extra-typings';
import { UserError } from '../../base/errors';
import { countOf } from '../../base/units';
import type { Work } from '../../base/work';
import type { Corpus } from '../../corpus/corpus';
import { Annotation } from '../../corpus/annotation';
import { stemOf } from '../../corpus/file-kinds';
import { formatOf, FORMATS } from '../../formats';
import { GRID_FORMS } from '../../protocol/conversion';
import { convertJoined } from '../../service/companions';
import {
  convertedFile,
  encodingDoubts,
  loadVersion,
  obstaclesTo,
  refuseIfNoGrid,
  TARGETS,
  versionOnDisk,
} from '../../service/versions';
import { writeJson } from '../../textgrid/convert';
import type { Grid } from '../../textgrid/grid';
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
      else convertFile(corpus, file, options);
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

function convertFile(corpus: Corpus, file: string, options: Options): void {
  const { from, to, out } = options;
  const named = FORMATS.find(({ id }) => id === from);
  const whole = loadVersion(corpus, { ...versionOnDisk(corpus, file), format: named }, resolve(file));
  const grids = (named ?? whole.format).readEach?.(whole.text) ?? new Map<string, Grid>();
  const isFolder = out !== undefined && corpus.workspace.stat(resolve(out))?.isFolder;
  if (out === undefined || grids.size < (isFolder ? 1 : 2))
    return convertGrids(corpus, file, [{ annotation: whole, out }], options);

  const extension = GRID_FORMS.some((form) => form === to) ? 'TextGrid' : to;
  const parts = [...grids].map(([id, grid]) => ({
    annotation: new Annotation(file, { ...whole.file, grid }, whole.config),
    // An id comes from the file, and must not lead out of the folder.
    out: join(out, `${(id || stemOf(file)).replace(/^\.|[^\p{L}\p{M}\p{N}_.@+-]/gu, '_')}.${extension}`),
  }));
  if (new Set(parts.map((part) => part.out.toLowerCase())).size < parts.length)
    throw new UserError(`Nothing was written, as two of the recordings in ${file} would get one name.`);
  convertGrids(corpus, file, parts, options);
  remark(`Wrote ${countOf(parts.length, 'file')} to ${out}`);
}

/** Nothing is written unless all can be. What holds for several is said once. */
function convertGrids(
  corpus: Corpus,
  file: string,
  parts: { annotation: Annotation; out?: string }[],
  options: Options,
): void {
  const said = new Set<string>();
  const say = (line: string): void => {
    if (!said.has(line)) remark(line);
    said.add(line);
  };
  const converted = parts.map(({ annotation, out }) => ({
    out,
    bytes: convertedBytes(corpus, file, annotation, { ...options, out }, say),
  }));
  // JSON replaces the file that was named, as a table does, but not one whose name comes from an id.
  for (const { out, bytes } of converted)
    writeGridOutput(corpus, bytes, {
      out,
      force: options.force || (options.to === 'json' && out === options.out),
    });
}

function convertedBytes(
  corpus: Corpus,
  file: string,
  annotation: Annotation,
  { to, out, utf8, force }: Options,
  say: (line: string) => void,
): Uint8Array {
  refuseIfNoGrid(annotation);
  const { faults, mended, dropped } = obstaclesTo(annotation);
  const doubts = encodingDoubts(annotation);
  [...doubts, ...faults, ...mended].forEach(say);
  if (faults.length > 0) process.exitCode = 1;
  if (faults.length > 0 && !force && to !== 'json') {
    const how = annotation.grid.form === 'foreign' ? '' : ' ("intona check --fix --unsafe-fixes")';
    throw new UserError(`Nothing was written. Mend the faults${how}, or add --force.`);
  }
  dropped.forEach(say);
  if (to === 'json') return Buffer.from(writeJson(annotation.grid));
  if (dropped.length + doubts.length > 0 && !force && out !== undefined && isSameFile(corpus, file, out)) {
    throw new UserError(
      `Nothing was written, as ${dropped.length > 0 ? 'the comments would be lost' : 'the encoding is a guess'}. Name another file, or add --force.`,
    );
  }
  const audioPath = corpus.pairing.find(resolve(file), 'audio')?.path;
  const { bytes, losses } = convertedFile(annotation, to, {
    out: out && resolve(out),
    audioPath,
    prefersUtf8: utf8,
  });
  losses.forEach(say);
  return bytes;
}
