import type { Place } from './place';

export interface WorkbenchRequests {
  /** The label that best stands for a place, counted from 0; null where the grid has none. */
  'intona/locate': { params: Place; result: { line: number; character: number } | null };
  /** Writes the example corpus into a folder. */
  'intona/example': { params: { uri: string }; result: null };
}
