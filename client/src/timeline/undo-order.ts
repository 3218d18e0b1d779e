import { createHash } from 'node:crypto';
import * as vscode from 'vscode';
import { setContext } from '../commands';

export type Direction = 'undo' | 'redo';

/** A change to a file other than the grid. */
export interface OuterChange {
  readonly bytes: number;
  /** Says what was done. */
  revert(direction: Direction): Promise<string>;
}

/** `text` is the fingerprint of the document in which the step is the next to undo, or to redo. */
type Step = { text: string } & ({ typing: string; editCount: number } | { outer: OuterChange });

/** The oldest steps are forgotten beyond this. An hour's PitchTier, before and after, takes a tenth of it. */
const MOST_BYTES = 400e6;

const orders = new Map<vscode.TextDocument, UndoOrder>();

/**
 * Adds to a document's undo stack what VS Code cannot hold: an F0 correction, which is in another file, and a typed
 * label, whose keys are an edit each. The stack is hidden from extensions, so a step is known by the text that it left.
 */
export class UndoOrder {
  private readonly steps: Record<Direction, Step[]> = { undo: [], redo: [] };
  /** The text's fingerprint, unless an ordinary edit was the last change. */
  private reached?: string;
  private isStepping = false;
  private turn: Promise<unknown> = Promise.resolve();

  private constructor(private readonly document: vscode.TextDocument) {}

  static of(document: vscode.TextDocument): UndoOrder {
    const order = orders.get(document) ?? new UndoOrder(document);
    orders.set(document, order);
    return order;
  }

  static register(): vscode.Disposable[] {
    return [
      vscode.workspace.onDidChangeTextDocument((event) => orders.get(event.document)?.follow(event)),
      vscode.workspace.onDidCloseTextDocument((document) => orders.delete(document) && UndoOrder.publish()),
    ];
  }

  /** In a grid's text, Undo and Redo are ours while any grid has such a step next: a key can outrun a change of editor. */
  private static publish(): void {
    setContext(
      'hasOwnUndoStep',
      [...orders.values()].some((order) => order.next('undo') ?? order.next('redo')),
    );
  }

  addOuter(outer: OuterChange): void {
    this.steps.redo = [];
    this.steps.undo.push({ text: (this.reached = this.fingerprint()), outer });
    let bytes = 0;
    const tooOld = this.steps.undo.findLastIndex(
      (step) => (bytes += 'outer' in step ? step.outer.bytes : 0) > MOST_BYTES,
    );
    this.steps.undo.splice(0, tooOld + 1);
    UndoOrder.publish();
  }

  /** Edits with the same `typing` become one step, if nothing comes between them. */
  async addTyped(typing: string, edit: () => Promise<void>): Promise<void> {
    const earlier = this.nextOf(typing);
    const { version } = this.document;
    await edit();
    if (this.document.version !== version + 1) return;
    const text = (this.reached = this.fingerprint());
    if (earlier) Object.assign(earlier, { text, editCount: earlier.editCount + 1 });
    else this.steps.undo.push({ text, typing, editCount: 1 });
    UndoOrder.publish();
  }

  async undoTyping(typing: string): Promise<void> {
    if (this.nextOf(typing)) await this.step('undo');
  }

  /** Undoes or redoes one step in the active editor, which must be this document's. Says what an outer one did. */
  step(direction: Direction): Promise<string> {
    const take = async (): Promise<string> => {
      this.isStepping = true;
      try {
        return await this.take(direction);
      } finally {
        this.isStepping = false;
        UndoOrder.publish();
      }
    };
    return (this.turn = this.turn.then(take, take));
  }

  private async take(direction: Direction): Promise<string> {
    const step = this.next(direction);
    if (!step) {
      await vscode.commands.executeCommand(direction);
      return '';
    }
    // A step that fails is dropped, or it would bar the way to all earlier ones.
    this.steps[direction] = this.steps[direction].filter((other) => other !== step);
    const outcome = 'outer' in step ? await step.outer.revert(direction) : '';
    const editCount = 'outer' in step ? 0 : step.editCount;
    for (let edit = 0; edit < editCount; edit++) {
      const { version } = this.document;
      await vscode.commands.executeCommand(direction);
      if (this.document.version === version) return outcome;
    }
    step.text = this.reached ??= this.fingerprint();
    this.steps[direction === 'undo' ? 'redo' : 'undo'].push(step);
    return outcome;
  }

  private follow({ contentChanges, reason }: vscode.TextDocumentChangeEvent): void {
    if (contentChanges.length === 0) return;
    const left = this.reached;
    const reached = (this.reached = reason && this.fingerprint());
    if (!reached) this.steps.redo = [];
    else if (!this.isStepping) {
      // The Edit menu has gone past our steps. An outer change stays the next one; a label comes apart into its keys.
      const direction = reason === vscode.TextDocumentChangeReason.Undo ? 'undo' : 'redo';
      this.steps[direction] = this.steps[direction].flatMap((step) =>
        step.text !== left ? [step] : 'outer' in step ? [{ ...step, text: reached }] : [],
      );
    }
    if (left !== reached) UndoOrder.publish();
  }

  private next(direction: Direction): Step | undefined {
    return this.steps[direction].findLast(({ text }) => text === this.reached);
  }

  private nextOf(typing: string): Extract<Step, { typing: string }> | undefined {
    const step = this.next('undo');
    return step && 'typing' in step && step.typing === typing ? step : undefined;
  }

  private fingerprint(): string {
    return createHash('sha1').update(this.document.getText()).digest('base64');
  }
}
