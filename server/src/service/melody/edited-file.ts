import type { Cancellation } from '../../base/cancel';
import { groupBy } from '../../base/collections';
import { takingTurns } from '../../base/work';
import type { Annotation } from '../../corpus/annotation';
import type { Melody } from '../../melody/melody';
import type { Embedding } from '../../models/embedding/model';
import { packedVectors } from '../../models/embedding/packed-vectors';
import { UNITS } from '../../protocol/melody';
import { changedPart } from '../../textgrid/changed-part';
import { contoursOf, type ContourTable, type Level } from './contours';

/** A grid's contours are kept in pieces of this length, and an edit redraws only the pieces that it touches. */
const PIECE_SEC = 30;

interface Piece {
  readonly level: Level;
  readonly table: ContourTable;
  readonly vectors: Int8Array;
  /** What else a grid's contours follow from. */
  readonly source?: Pick<Melody, 'pitch' | 'meanSt'>;
}

/** The contours of a file that may differ from the corpus's index. */
export interface EditedFile {
  readonly pieces: readonly Piece[];
  readonly grid?: Annotation['grid'];
}

export function pieceOf(embedding: Embedding, level: Level, table: ContourTable): Piece {
  return { level, table, vectors: packedVectors(embedding, table.codes) };
}

/** @param before An earlier version, with vectors of the same embedding. */
export async function editedGrid(
  { path, grid }: Annotation,
  melodies: readonly Melody[],
  embedding: Embedding,
  before: EditedFile | undefined,
  cancellation: Cancellation,
): Promise<EditedFile> {
  const changed = before?.grid && changedPart(before.grid, grid);
  const known = groupBy(before?.pieces ?? [], ({ table }) => table.starts[0]);
  const giveWay = takingTurns(cancellation);
  const pieces: Piece[] = [];
  for (const melody of melodies) {
    const { pitch, meanSt, speaker } = melody;
    for (const unit of UNITS) {
      for (const stretches of groupBy(melody.stretches(unit), ({ start }) =>
        Math.floor(start / PIECE_SEC),
      ).values()) {
        const [{ start }, { end }] = [stretches[0], stretches[stretches.length - 1]];
        // No edit of a few labels shows in the outline of a whole long recording.
        const isOutline = unit === 'file' && end - start > 10 * PIECE_SEC;
        const isUntouched = changed && (isOutline || end < changed.start || start > changed.end);
        const isSame = ({ level, table, source }: Piece): boolean =>
          level === unit &&
          table.speaker === speaker &&
          source?.pitch === pitch &&
          source.meanSt === meanSt &&
          table.starts.length === stretches.length &&
          stretches.every((own, at) => own.start === table.starts[at] && own.end === table.ends[at]);
        const kept = isUntouched ? known.get(start)?.find(isSame) : undefined;
        pieces.push(
          kept ?? {
            ...pieceOf(embedding, unit, contoursOf(path, melody, stretches)),
            source: { pitch, meanSt },
          },
        );
        await giveWay();
      }
    }
  }
  return { pieces, grid };
}
