import { Annotation } from '../../../server/src/corpus/annotation';
import { readGridFile } from '../../../server/src/textgrid/file';
import { unmark } from '../../support/grids';

/** An annotation from a marked text, with its ‸ cursor and ⟦ranges⟧. */
export function annotated(marked: string, config = {}) {
  const { text, cursor, spans } = unmark(marked);
  const annotation = new Annotation('/corpus/test.TextGrid', readGridFile(Buffer.from(text)), config);
  const textOf = (span) => text.slice(span.start, span.end);
  return { annotation, grid: annotation.grid, text, cursor, spans, textOf };
}
