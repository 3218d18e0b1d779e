import { createHash } from 'node:crypto';
import { UserError } from '../../base/errors';
import { applyEdits, editBetween, type SpanEdit } from '../../base/span';
import { withOneLineEnd } from '../../base/text';
import { Annotation } from '../../corpus/annotation';
import { isUnicode, lackingCharacter, type Storing, UTF8 } from '../../textgrid/encoding';
import { describeConversion } from '../../textgrid/resave';
import { carryOver } from '../../textgrid/resave/carry-over';
import { editsInText } from '../companions/place';
import { Rewriter } from '../rewriter';
import type { Undo } from './history';

/** A review makes hundreds of edits, so each keeps only a hash of its text. */
interface WayBack {
  readonly path: string;
  readonly hash: string;
  readonly edit: SpanEdit;
  /** How the file was stored, where that could not hold the edit. */
  readonly storing?: Storing;
}

/** Gathers the way back from each of its edits, whether the file is open or closed by then. */
export class UndoableRewriter extends Rewriter {
  readonly undos: Undo[] = [];

  constructor({ corpus, editor, onRemark }: Rewriter) {
    super(corpus, editor);
    this.onRemark = onRemark;
  }

  /** A closed grid whose encoding lacks a new character becomes UTF-8, as an open one does when it is saved. */
  override async edit(before: Annotation, edits: readonly SpanEdit[], label: string): Promise<void> {
    const { path } = before;
    const { encoding, hasBom, whyUnwritable } = before.file;
    const text = applyEdits(before.text, edits);
    const isLegacy = !isUnicode(encoding) && encoding !== 'binary' && !whyUnwritable;
    const lacking = isLegacy ? lackingCharacter(text, encoding) : undefined;
    if (lacking && !this.corpus.isOpen(path)) {
      this.save(before, storedAs(before.withText(text), UTF8));
      this.onRemark(describeConversion(this.corpus.nameOf(path), lacking));
    } else await super.edit(before, edits, label);
    const edit = structuredClone(editBetween(withOneLineEnd(text), withOneLineEnd(before.text)));
    const storing = lacking ? { encoding, hasBom } : undefined;
    this.undos.push(this.undoer({ path, hash: hashOf(text), edit, storing }));
  }

  /** Changes a grid's passage in a companion text. */
  async editPassage(path: string, edits: readonly SpanEdit[], label: string): Promise<void> {
    const before = this.corpus.companions.passageOf(path);
    if (!before || edits.length === 0) return;
    await this.editCompanion(before.source, editsInText(before, edits), label);
    this.undos.push(() => {
      const now = this.corpus.companions.passageOf(path);
      if (now?.text !== applyEdits(before.text, edits))
        throw new UserError("The sentence has been edited since. Use the editor's Undo.");
      return this.editCompanion(now.source, editsInText(now, [editBetween(now.text, before.text)]), 'Undo');
    });
  }

  private undoer({ path, hash, edit, storing }: WayBack): Undo {
    return () => {
      const now = this.corpus.annotation(path);
      if (hashOf(now.text) !== hash)
        throw new UserError(`${this.corpus.nameOf(path)} has been edited since. Use the editor's Undo.`);
      const edited = applyEdits(withOneLineEnd(now.text), [edit]);
      const text = carryOver({ stored: now.text, shown: now.text, edited });
      if (storing && !this.corpus.isOpen(path)) return this.save(now, storedAs(now.withText(text), storing));
      return super.edit(now, [editBetween(now.text, text)], 'Undo');
    };
  }
}

function storedAs({ path, grid, config }: Annotation, storing: Storing): Annotation {
  return new Annotation(path, { grid, ...storing }, config);
}

/** A file's line ends differ between the editor and the disk, and it may be opened or closed before the undo. */
function hashOf(text: string): string {
  return createHash('sha256').update(withOneLineEnd(text)).digest('hex');
}
