// Converts a file on disk, which may hold the grids of several recordings.
import { join, resolve } from 'node:path';
import { UserError } from '../../base/errors';
import { Annotation } from '../../corpus/annotation';
import type { Corpus } from '../../corpus/corpus';
import { discover } from '../../corpus/discover';
import { extensionOf, stemOf } from '../../corpus/file-kinds';
import { FORMATS } from '../../formats';
import type { Format } from '../../formats/format';
import { GRID_FORMS, type Target } from '../../protocol/conversion';
import { readAudioInfo } from '../../signal/audio';
import { writeJson } from '../../textgrid/convert';
import type { Grid } from '../../textgrid/grid';
import { convertedFile, obstaclesTo } from './convert';
import { encodingDoubts, loadVersion, refuseIfNoGrid, versionOnDisk } from './load';

interface Request {
  /** A format's id, in place of the one that the file's name suggests. */
  readonly from?: string;
  readonly to: Target | 'json';
  readonly out?: string;
  /** Whether `out` is a folder even if it is yet to be made. */
  readonly isIntoFolder?: boolean;
  readonly utf8?: boolean;
  readonly force?: boolean;
  isSource(out: string): boolean;
  remark(line: string): void;
}

interface Converted {
  readonly out?: string;
  readonly bytes: Uint8Array;
  readonly hasFaults: boolean;
}

/** What there is to convert in the corpus's folder: its files of one format, or else its grids. */
export function filesToConvert({ workspace, roots, files }: Corpus, from?: string): readonly string[] {
  const extensions = FORMATS.find(({ id }) => id === from)?.extensions;
  if (!extensions) return files.grid;
  return discover(workspace, roots, undefined, (name) =>
    extensions.includes(extensionOf(name)) ? 'grid' : undefined,
  ).grid;
}

/** What to write: one file or, into a folder, one for each recording. It gives nothing unless all can be converted. */
export async function convertFile(corpus: Corpus, file: string, request: Request): Promise<Converted[]> {
  const { from, to, out } = request;
  const named = FORMATS.find(({ id }) => id === from);
  const loaded = loadVersion(corpus, { ...versionOnDisk(corpus, file), format: named }, resolve(file));
  const format = named ?? loaded.format;
  const whole = await atRecordingsRate(corpus, loaded, format);
  const grids = format.readEach?.(whole.text) ?? new Map<string, Grid>();
  const isFolder =
    request.isIntoFolder || (out !== undefined && corpus.workspace.stat(resolve(out))?.isFolder);
  if (out === undefined || (!isFolder && grids.size < 2)) return [convertGrid(corpus, whole, request)];
  if (grids.size === 0) grids.set('', whole.grid);

  const extension = GRID_FORMS.some((form) => form === to) ? 'TextGrid' : to;
  // An id comes from the file, and must not lead out of the folder.
  const names = [...grids.keys()].map(
    (id) => id.replace(/^\.|[^\p{L}\p{M}\p{N}_.@+-]/gu, '_') || stemOf(file),
  );
  if (new Set(names.map((name) => name.toLowerCase())).size < names.length)
    throw new UserError(`Nothing was written, as two of the recordings in ${file} would get one name.`);
  return [...grids.values()].map((grid, at) => {
    const annotation = new Annotation(file, { ...whole.file, grid }, whole.config);
    return convertGrid(corpus, annotation, { ...request, out: join(out, `${names[at]}.${extension}`) });
  });
}

async function atRecordingsRate(corpus: Corpus, annotation: Annotation, format: Format): Promise<Annotation> {
  const { path, file, text, config } = annotation;
  const audioPath = format.readAtRate && corpus.pairing.find(resolve(path), 'audio')?.path;
  // A recording that cannot be read is as good as none, which the format says.
  const info =
    audioPath &&
    (await corpus.workspace.open(audioPath, async (source) => readAudioInfo(source)).catch(() => undefined));
  const grid = info && format.readAtRate?.(text, info.sampleRate);
  return grid ? new Annotation(path, { ...file, grid }, config) : annotation;
}

function convertGrid(corpus: Corpus, annotation: Annotation, request: Request): Converted {
  const { to, out, utf8, force, isSource, remark } = request;
  refuseIfNoGrid(annotation);
  const { faults, mended, dropped } = obstaclesTo(annotation);
  const [doubts, hasFaults] = [encodingDoubts(annotation), faults.length > 0];
  [...doubts, ...faults, ...mended].forEach(remark);
  if (hasFaults && !force && to !== 'json') {
    const how = annotation.grid.form === 'foreign' ? '' : ' ("intona check --fix --unsafe-fixes")';
    throw new UserError(`Nothing was written. Mend the faults${how}, or add --force.`);
  }
  dropped.forEach(remark);
  if (to === 'json') return { out, hasFaults, bytes: Buffer.from(writeJson(annotation.grid)) };
  if (dropped.length + doubts.length > 0 && !force && out !== undefined && isSource(out)) {
    const cause = dropped.length > 0 ? 'the comments would be lost' : 'the encoding is a guess';
    throw new UserError(`Nothing was written, as ${cause}. Name another file, or add --force.`);
  }
  const audioPath = corpus.pairing.find(resolve(annotation.path), 'audio')?.path;
  const { bytes, losses } = convertedFile(annotation, to, {
    out: out && resolve(out),
    audioPath,
    prefersUtf8: utf8,
  });
  losses.forEach(remark);
  return { out, hasFaults, bytes };
}
