// Memory layouts of the aligner's kernels, counted in elements. Plain constants, so that the caller imports them too.

export const KIND_COUNT = 12;
export const SILENCE = 0;

/** A frame's cues: the fit of each kind of sound; then, at the edge before it, each band's step and the spectrum's change. */
export const EDGE_AT = KIND_COUNT;
export const CUE_WIDTH = EDGE_AT + 4;

/** The kinds of sound: rows with a float for each kind, of which levels have three, one for each band. */
export const LEAST_ROW = 0;
export const TYPICAL_ROW = 3;
export const MOST_ROW = 6;
export const VOICING_ROW = 9;
export const AUDIBLE_ROW = 11;

/** A node of the search, in integers, after its best path's score (a double) and the frame at which that began its phone. */
export const ONSET_AT = 2;
export const FROM_AT = 3;
export const TO_AT = 4;
export const IS_FIRST_AT = 5;
export const SOUND_AT = 6;
export const TIED_AT = 7;
export const USUAL_AT = 8;
export const LEAST_AT = 9;
export const WRITTEN_AT = 10;
export const FIRST_ARC_AT = 11;
export const ARC_COUNT_AT = 12;
/** The last node that this or any before it leads to. */
export const FURTHEST_AT = 13;
export const NODE_WIDTH = 14;

/** The law of lengths tells no longer phones apart. */
export const MOST_FRAMES = 100;
