import { messageOf, UserError } from '../../base/errors';
import { applyEdits, type SpanEdit } from '../../base/span';
import { withOneLineEnd } from '../../base/text';
import type { Annotation } from '../../corpus/annotation';
import type { Corpus } from '../../corpus/corpus';
import { rewriteFile } from '../../corpus/rewrite';
import { encodeText } from '../../textgrid/file';
import { isFragile } from '../../textgrid/resave';

/** Past this length, VS Code does not hand a document to extensions, and so cannot guard it. */
const MAX_EDITOR_LENGTH = 50 * 2 ** 20;

/** Whether an editor that opens a closed file to apply an edit could alter other bytes. */
export function isFragileInEditor({ file, text }: Annotation): boolean {
  return isFragile(text, file) || text.length > MAX_EDITOR_LENGTH;
}

export interface Rewrite {
  readonly path: string;
  readonly before: Uint8Array;
  readonly after: Uint8Array;
}

export interface DiskResult {
  readonly rewrites: readonly Rewrite[];
  /** Each names its file and the cause. */
  readonly failures: readonly string[];
}

/** Renames in closed files, keeping every other byte. `record` sees each file before it is written. */
export function renameOnDisk(
  corpus: Corpus,
  paths: readonly string[],
  editsOf: (annotation: Annotation) => SpanEdit[],
  record?: (rewrite: Rewrite) => void,
): DiskResult {
  const renamed = (path: string): Uint8Array => {
    corpus.refuseFaultyConfig(path);
    const annotation = corpus.onDisk(path);
    return encodeText(applyEdits(annotation.text, editsOf(annotation)), annotation.file);
  };
  return rewriteEach(corpus, paths, renamed, record);
}

/** Puts back the bytes of each file that has not changed since. */
export function undoRewrites(corpus: Corpus, rewrites: readonly Rewrite[]): DiskResult {
  const byPath = new Map(rewrites.map((rewrite) => [rewrite.path, rewrite]));
  return rewriteEach(corpus, [...byPath.keys()], (path, current) => {
    const rewrite = byPath.get(path);
    if (rewrite && [rewrite.after, rewrite.before].some((bytes) => Buffer.compare(bytes, current) === 0))
      return rewrite.before;
    throw new UserError('It has changed since.');
  });
}

function rewriteEach(
  corpus: Corpus,
  paths: readonly string[],
  newBytes: (path: string, current: Uint8Array) => Uint8Array,
  record?: (rewrite: Rewrite) => void,
): DiskResult {
  const rewrites: Rewrite[] = [];
  const failures: string[] = [];
  for (const path of paths) {
    try {
      if (hasUnsavedChanges(corpus, path)) throw new UserError('It has unsaved changes in the editor.');
      const before = Uint8Array.from(corpus.workspace.read(path));
      const after = newBytes(path, before);
      if (Buffer.compare(before, after) === 0) continue;
      const rewrite = { path, before, after };
      const isUnchanged = (): boolean => Buffer.compare(corpus.workspace.read(path), before) === 0;
      rewriteFile(corpus, path, after, isUnchanged, () => record?.(rewrite));
      rewrites.push(rewrite);
    } catch (error) {
      failures.push(`${corpus.nameOf(path)}: ${messageOf(error)}`);
    }
  }
  return { rewrites, failures };
}

/** An editor reads a file again that has none, such as one that was opened to look at the change. */
export function hasUnsavedChanges(corpus: Corpus, path: string): boolean {
  return (
    corpus.isOpen(path) &&
    withOneLineEnd(corpus.annotation(path).text) !== withOneLineEnd(corpus.onDisk(path).text)
  );
}
