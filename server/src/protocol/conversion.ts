export const GRID_FORMS = ['long', 'short', 'chronological', 'binary'] as const;
export type GridForm = (typeof GRID_FORMS)[number];
/** One of Praat's forms, or the id of another format that can be written. */
export type Target = GridForm | (string & {});

/** The first bytes of any binary Praat file. */
export const BINARY_SIGNATURE = 'ooBinaryFile';

/** In the editor, the long form of a binary grid has the file's own path, under this scheme. */
export const BINARY_SCHEME = 'intona-binary';

export interface ConversionRequests {
  /** Converts a grid where it is, or into the file `target`. Nothing is written while there are `losses`, unless forced. */
  'intona/convert': {
    params: { uri: string; to: Target; target?: string; force?: boolean };
    result: { losses: string[] };
  };
}
