// Puts alignments into grids.
import { dirname, join } from 'node:path';
import { UserError } from '../../base/errors';
import { hashText } from '../../base/random';
import type { Work } from '../../base/work';
import { Annotation } from '../../corpus/annotation';
import type { Corpus } from '../../corpus/corpus';
import { stemOf } from '../../corpus/file-kinds';
import { createFile } from '../../corpus/rewrite';
import { formatOf } from '../../formats';
import { builtTiers } from '../../judges/alignment/retime';
import { intervalTier, itemsOf } from '../../textgrid/items';
import type { GridChange } from '../../protocol/grid-change';
import { encodeText } from '../../textgrid/file';
import type { TierData } from '../../textgrid/grid';
import { mention } from '../../textgrid/spelling';
import { writeGrid } from '../../textgrid/write';
import { changeEach, type Rewriter, type Rewritten } from '../rewriter';
import { alignCorpus, type CorpusAlignment } from './align';
import type { FileAlignment } from './job';
import { draftName } from './plan';

/** Where alignments go. With none of these, nothing is written. */
export interface Destination {
  readonly folder?: string;
  readonly draft?: boolean;
  readonly inPlace?: boolean;
}

/** `targets` has each file that did not fail, with the path that was written for it, if any. */
export async function writeAlignments(
  rewriter: Rewriter,
  files: readonly FileAlignment[],
  { folder, draft, inPlace }: Destination,
  work: Work,
): Promise<Rewritten & { targets: Map<FileAlignment, string | undefined> }> {
  const targets = new Map<FileAlignment, string | undefined>();
  const paths = files.map(({ path }) => path);
  const rewritten = await changeEach(paths, work, async (path, at) => {
    const isChanged = (draft || inPlace) && (await writeInPlace(rewriter, files[at], draft));
    const target = folder ? writeCopy(rewriter.corpus, files[at], folder) : isChanged ? path : undefined;
    targets.set(files[at], target);
    return target !== undefined;
  });
  return { ...rewritten, targets };
}

/**
 * Writes an aligned copy below a folder, and gives its path. A grid that could not be aligned is copied as it is, and
 * a format that cannot be edited becomes a TextGrid.
 */
function writeCopy(corpus: Corpus, alignment: FileAlignment, folder: string): string | undefined {
  const { workspace } = corpus;
  const { path, changes, newGridSec } = alignment;
  if (newGridSec === undefined && !workspace.stat(path)) return undefined;
  // What a fault hides would be missing from a TextGrid.
  const isRewritten = changes.length > 0 || (!formatOf(path).edit && !current(corpus, alignment).fault);
  const before = newGridSec === undefined && isRewritten ? current(corpus, alignment) : undefined;
  const name = corpus.nameOf(path);
  const isConverted = before?.whyReadOnly !== undefined;
  const target = join(folder, isConverted ? join(dirname(name), `${stemOf(name)}.TextGrid`) : name);
  if (workspace.stat(target)) throw new UserError(`${target} exists, and would be replaced`);
  if (before) {
    const after = changed(
      isConverted ? Annotation.ofText(target, writeGrid(before.grid, 'long'), {}) : before,
      changes,
    );
    workspace.write(target, encodeText(after.text, after.file));
  } else
    workspace.write(target, newGridSec === undefined ? workspace.read(path) : newGrid(alignment, newGridSec));
  return target;
}

/** Changes the grid itself or, `asDraft`, adds copies of its tiers. A new grid goes beside its recording. Gives whether anything was written. */
async function writeInPlace(rewriter: Rewriter, alignment: FileAlignment, asDraft = false): Promise<boolean> {
  const { corpus } = rewriter;
  const { path, changes, newGridSec, textHash } = alignment;
  if (changes.length === 0 && !(asDraft && textHash !== undefined)) return false;
  if (newGridSec !== undefined) {
    createFile(corpus, path, newGrid(alignment, newGridSec));
    return true;
  }
  const before = current(corpus, alignment);
  const own = asDraft && textHash !== undefined ? drafts(before, changes) : changes;
  await rewriter.edit(before, before.editsFor(withoutTwins(before, own)), 'Align');
  return true;
}

function current(corpus: Corpus, { path, textHash }: FileAlignment): Annotation {
  const annotation = corpus.annotation(path);
  if (textHash !== undefined && hashText(annotation.text) !== textHash)
    throw new UserError('it has changed meanwhile');
  return annotation;
}

function changed(before: Annotation, changes: readonly GridChange[]): Annotation {
  return before.withEdits(before.editsFor(withoutTwins(before, changes)));
}

function withoutTwins({ grid }: Annotation, changes: readonly GridChange[]): readonly GridChange[] {
  for (const change of changes) {
    if (change.kind === 'addTier' && grid.tiers.some(({ name }) => name === change.name))
      throw new UserError(`it has a tier ${mention(change.name)} already`);
  }
  return changes;
}

function newGrid({ path, changes }: FileAlignment, end: number): string {
  const blank = (name: string): TierData => intervalTier(name, { start: 0, end }, []);
  if (changes.length === 0)
    return writeGrid({ start: 0, end, tiers: ['words', 'phones'].map(blank) }, 'long');
  return changed(Annotation.ofText(path, writeGrid({ start: 0, end, tiers: [] }, 'long'), {}), changes).text;
}

/** An aligned copy of each tier that is built on the phones. */
function drafts(before: Annotation, changes: readonly GridChange[]): GridChange[] {
  const { tiers } = changed(before, changes).grid;
  const built = new Set(
    before.speeches.flatMap(({ roles, phones }) => (phones.length > 0 ? builtTiers(roles) : [])),
  );
  return tiers
    .filter((_tier, index) => built.has(index))
    .map((tier) => ({
      kind: 'addTier',
      at: tiers.length,
      name: draftName(tier.name),
      tierKind: tier.kind,
      items: itemsOf(tier),
    }));
}

/** Gives each transcript of a corpus its words and phones, where it lies. Grids that have phones stay as they are. */
export async function alignTranscripts(
  rewriter: Rewriter,
  dictionaryPath: string | undefined,
  work: Work,
): Promise<Rewritten & Omit<CorpusAlignment, 'files'>> {
  const { files, ...words } = await alignCorpus(rewriter.corpus, { dictionaryPath, keepsPhones: true }, work);
  if (words.source === undefined)
    throw new UserError(
      'There is nothing to align: no recording has a .lab or .txt file, or a tier of utterances, and lacks phones.',
    );
  const { changedFiles, failures } = await writeAlignments(rewriter, files, { inPlace: true }, work);
  const problems = files.flatMap(({ path, problems: causes }) => causes.map((cause) => ({ path, cause })));
  return { ...words, changedFiles, failures: [...problems, ...failures] };
}
