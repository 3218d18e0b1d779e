import { UserError } from '../../base/errors';
import { applyEdits, type SpanEdit } from '../../base/span';
import type { Corpus } from '../../corpus/corpus';
import type { ProsodyText } from '../../corpus/delivery/prosody-text';
import { encodeText } from '../../textgrid/file';

/** Changes a closed prosody text in its own encoding. Refuses if the file is no longer `source`. */
export function saveProsodyText(corpus: Corpus, source: ProsodyText, edits: readonly SpanEdit[]): void {
  corpus.refuseFaultyConfig(source.path);
  const bytes = encodeText(applyEdits(source.text, edits), source.storing);
  if (corpus.deliveries.onDisk(source.path).text !== source.text)
    throw new UserError('it was changed by another program meanwhile');
  corpus.workspace.write(source.path, bytes);
}
