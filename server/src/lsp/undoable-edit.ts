import { createHash } from 'node:crypto';
import { UserError } from '../base/errors';
import { inert } from '../base/notification';
import { applyEdits, editBetween, type SpanEdit } from '../base/span';
import { Annotation } from '../corpus/annotation';
import type { Undo } from '../service/review';
import { Rewriter } from '../service/rewriter';
import { isUnicode, lackingCharacter, type Storing, UTF8 } from '../textgrid/encoding';
import { describeConversion } from '../textgrid/resave';
import { carryOver } from '../textgrid/resave/carry-over';
import type { Session } from './session';

/** A review makes hundreds of edits, so each keeps only a hash of its text. */
interface WayBack {
  readonly path: string;
  readonly hash: string;
  readonly edit: SpanEdit;
  /** How the file was stored, where that could not hold the edit. */
  readonly storing?: Storing;
}

/**
 * Changes a grid, open or closed, and gives the way to take that back. A closed grid whose encoding lacks a new
 * character becomes UTF-8, as an open one does when it is saved.
 */
export async function editUndoably(
  session: Session,
  before: Annotation,
  edits: readonly SpanEdit[],
  label: string,
): Promise<Undo> {
  const { path } = before;
  const { encoding, hasBom, whyUnwritable } = before.file;
  const text = applyEdits(before.text, edits);
  const isLegacy = !isUnicode(encoding) && encoding !== 'binary' && !whyUnwritable;
  const lacking = isLegacy ? lackingCharacter(text, encoding) : undefined;
  if (lacking && !session.corpus.isOpen(path)) {
    session.rewriter.save(before, storedAs(before.withText(text), UTF8));
    session.connection.window.showInformationMessage(
      inert(describeConversion(session.corpus.nameOf(path), lacking)),
    );
  } else {
    await session.rewriter.edit(before, edits, label);
  }
  return undoer(session, {
    path,
    hash: hashOf(text),
    edit: structuredClone(editBetween(withOneLineEnd(text), withOneLineEnd(before.text))),
    storing: lacking ? { encoding, hasBom } : undefined,
  });
}

/** Gathers the ways back from its edits. */
export class UndoableRewriter extends Rewriter {
  readonly undos: Undo[] = [];

  constructor(private readonly session: Session) {
    super(session.corpus);
  }

  override async edit(before: Annotation, edits: readonly SpanEdit[], label: string): Promise<void> {
    this.undos.push(await editUndoably(this.session, before, edits, label));
  }
}

function undoer(session: Session, { path, hash, edit, storing }: WayBack): Undo {
  return () => {
    const now = session.corpus.annotation(path);
    if (hashOf(now.text) !== hash)
      throw new UserError(`${session.corpus.nameOf(path)} has been edited since. Use the editor's Undo.`);
    const edited = applyEdits(withOneLineEnd(now.text), [edit]);
    const text = carryOver({ stored: now.text, shown: now.text, edited });
    if (storing && !session.corpus.isOpen(path))
      return session.rewriter.save(now, storedAs(now.withText(text), storing));
    return session.rewriter.edit(now, [editBetween(now.text, text)], 'Undo');
  };
}

function storedAs({ path, grid, config }: Annotation, storing: Storing): Annotation {
  return new Annotation(path, { grid, ...storing }, config);
}

/** A file's line ends differ between the editor and the disk, and it may be opened or closed before the undo. */
function withOneLineEnd(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}

function hashOf(text: string): string {
  return createHash('sha256').update(withOneLineEnd(text)).digest('hex');
}
