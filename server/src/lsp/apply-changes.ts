import { TextDocumentContentChangeEvent } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { applyEdits, type SpanEdit } from '../base/span';

/** Up to this many changes are applied one by one, which spares finding the lines again. */
const FEW_CHANGES = 8;

/**
 * `TextDocument.update`, in linear time. That goes over the whole text for each change, and a split near the top of a
 * long tier comes back from the editor as thousands of changed numbers.
 */
export function applyChanges(
  document: TextDocument,
  changes: TextDocumentContentChangeEvent[],
  version: number,
): TextDocument {
  const edits = changes.length > FEW_CHANGES ? asOneStep(document, changes) : undefined;
  return TextDocument.update(
    document,
    edits ? [{ text: applyEdits(document.getText(), edits) }] : changes,
    version,
  );
}

/** Changes that run from the end of the text to its start do not move each other. Undefined for any others. */
function asOneStep(
  document: TextDocument,
  changes: TextDocumentContentChangeEvent[],
): SpanEdit[] | undefined {
  const edits: SpanEdit[] = [];
  for (const change of changes) {
    if (!TextDocumentContentChangeEvent.isIncremental(change)) return undefined;
    const [start, end] = [document.offsetAt(change.range.start), document.offsetAt(change.range.end)];
    // A position past its line's end would mean another place once that line has changed.
    const isExact = document.positionAt(end).character === change.range.end.character;
    if (!isExact || start > end || end > (edits.at(-1)?.start ?? Infinity)) return undefined;
    edits.push({ start, end, text: change.text });
  }
  return edits.reverse();
}
