import type { Cancellation } from '../../base/cancel';
import { groupBy } from '../../base/collections';
import { takingTurns } from '../../base/work';
import type { Annotation } from '../../corpus/annotation';
import { type Melody, stretchesBySpeaker } from '../../melody/melody';
import type { Unit } from '../../protocol/melody';
import { changedPart } from '../../textgrid/changed-part';
import { contoursOf, type ContourTable, type Level } from './contours';
import { type Embedders, vectorsOf } from './vectors';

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

export function pieceOf(embedders: Embedders, level: Level, table: ContourTable): Piece {
  return { level, table, vectors: vectorsOf(embedders, table.codes, table.shapes) };
}

/** @param before An earlier version, with vectors of the same embedders. */
export async function editedGrid(
  { path, grid }: Annotation,
  melodies: readonly Melody[],
  units: ReadonlyMap<Unit, Embedders>,
  before: EditedFile | undefined,
  cancellation: Cancellation,
): Promise<EditedFile> {
  const changed = before?.grid && changedPart(before.grid, grid);
  const known = groupBy(before?.pieces ?? [], ({ table }) => table.starts[0]);
  const giveWay = takingTurns(cancellation);
  const pieces: Piece[] = [];
  for (const [unit, embedders] of units) {
    for (const [at, all] of stretchesBySpeaker(melodies, unit).entries()) {
      const melody = melodies[at];
      const { pitch, meanSt, speaker } = melody;
      for (const stretches of groupBy(all, ({ start }) => Math.floor(start / PIECE_SEC)).values()) {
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
            ...pieceOf(embedders, unit, contoursOf(path, melody, stretches)),
            source: { pitch, meanSt },
          },
        );
        await giveWay();
      }
    }
  }
  return { pieces, grid };
}
