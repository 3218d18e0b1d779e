import { setImmediate as nextTurn } from 'node:timers/promises';
import { type Failure, messageOf, UserError } from '../base/errors';
import { applyEdits, editBetween, type SpanEdit } from '../base/span';
import type { Work } from '../base/work';
import type { Annotation } from '../corpus/annotation';
import type { CompanionText } from '../corpus/companion-text';
import type { Corpus } from '../corpus/corpus';
import { rewriteFile } from '../corpus/rewrite';
import type { SourceText } from '../corpus/source-text';
import type { GridChange } from '../protocol/grid-change';
import { encodeText } from '../textgrid/file';

/** What a front with open documents does for a Rewriter. */
export interface Editor {
  isOpen(path: string): boolean;
  edit(source: SourceText, edits: readonly SpanEdit[], label: string): Promise<void>;
  companionSaved(path: string): void;
}

export interface Rewritten {
  changedFiles: number;
  readonly failures: Failure[];
}

/**
 * Changes a corpus's files: through the editor where they are open, so that undo works, and atomically on disk where
 * they are not. It refuses a file that is no longer the one that the change was made for.
 */
export class Rewriter {
  /** Hears of what was done beside the change that was asked for. */
  onRemark: (message: string) => void = () => undefined;
  constructor(
    readonly corpus: Corpus,
    readonly editor?: Editor,
  ) {}

  async edit(before: Annotation, edits: readonly SpanEdit[], label: string): Promise<void> {
    const { corpus, editor } = this;
    if (!editor?.isOpen(before.path)) return this.save(before, before.withEdits(edits));
    if (corpus.annotation(before.path).text !== before.text)
      throw new UserError('The file has changed meanwhile.');
    await editor.edit(before, edits, label);
  }

  /** Edits each grid for which there are changes. */
  editEach(
    paths: readonly string[],
    work: Work,
    label: string,
    changesOf: (before: Annotation) => GridChange[],
  ): Promise<Rewritten> {
    return changeEach(paths, work, async (path) => {
      const before = this.corpus.annotation(path);
      const edits = before.editsFor(changesOf(before));
      if (edits.length > 0) await this.edit(before, edits, label);
      return edits.length > 0;
    });
  }

  /** Gives whether anything changed. An open file keeps its encoding: that is the editor's to change. */
  async replace(before: Annotation, after: Annotation, label: string): Promise<boolean> {
    const isOpen = this.editor?.isOpen(before.path);
    if (isOpen ? after.text === before.text : after === before) return false;
    if (isOpen) await this.edit(before, [editBetween(before.text, after.text)], label);
    else this.save(before, after);
    return true;
  }

  /** Writes a grid to disk, in the encoding that `after` names. */
  save({ path, text }: Annotation, after: Annotation): void {
    const { corpus } = this;
    rewriteFile(corpus, path, encodeText(after.text, after.file), () => corpus.onDisk(path).text === text);
    corpus.setChangedOnDisk(path);
  }

  async editCompanion(source: CompanionText, edits: readonly SpanEdit[], label: string): Promise<void> {
    const { corpus, editor } = this;
    const { path, text, format, storing } = source;
    if (editor?.isOpen(path)) return editor.edit(source, edits, label);
    const bytes = encodeText(applyEdits(text, edits), storing);
    rewriteFile(corpus, path, bytes, () => corpus.companions.onDisk(path, format).text === text);
    if (editor) editor.companionSaved(path);
    else corpus.companions.setChanged(path);
  }
}

/** Changes many files in turn. One that fails is named, and the rest go on. `change` gives whether it changed the file. */
export async function changeEach(
  paths: readonly string[],
  work: Work,
  change: (path: string, index: number) => Promise<boolean> | boolean,
  stage = 'Writing',
): Promise<Rewritten> {
  const rewritten: Rewritten = { changedFiles: 0, failures: [] };
  for (const [index, path] of paths.entries()) {
    if (work.cancellation.isCancelled) break;
    try {
      if (await change(path, index)) rewritten.changedFiles++;
    } catch (error) {
      rewritten.failures.push({ path, cause: messageOf(error) });
    }
    work.progress(stage, index + 1, paths.length);
    await nextTurn();
  }
  return rewritten;
}
