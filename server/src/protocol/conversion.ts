export const GRID_FORMS = ['long', 'short', 'chronological', 'binary'] as const;
export type GridForm = (typeof GRID_FORMS)[number];

/** The first bytes of any binary Praat file. */
export const BINARY_SIGNATURE = 'ooBinaryFile';

export interface ConversionRequests {
  /** Converts a grid where it is, or into the file `target`. Nothing is written while there are `losses`, unless forced. */
  'intona/convert': {
    params: { uri: string; to: GridForm; target?: string; force?: boolean };
    result: { losses: string[] };
  };
}
