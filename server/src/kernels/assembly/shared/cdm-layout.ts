// Memory layouts of the CDM kernel, counted in elements. Plain constants, so that the caller imports them too.

export const STATES_PER_SEGMENT = 3;

/** A frame of floats: 13 cepstra with both derivatives, then the pitch streams (NaN if absent), each padded to vectors. */
export const STATIC_CEPSTRA = 13;
export const SPECTRUM_DIMENSIONS = 3 * STATIC_CEPSTRA;
export const PITCH_STREAMS = 5;
export const PITCH_AT = 40;
export const PITCH_WIDTH = 8;
export const FRAME_WIDTH = PITCH_AT + PITCH_WIDTH;

/** Long-span pitch compares a frame with the mean of the voiced frames within 0.4 s of it: about four syllables. */
export const LONG_SPAN_REACH = 40;

/** A state of floats, with its stream weights multiplied in. It starts with a frame's worth of means. */
export const PRECISIONS_AT = FRAME_WIDTH;
export const PRESENT_CONSTANTS_AT = 2 * FRAME_WIDTH;
export const ABSENT_CONSTANTS_AT = PRESENT_CONSTANTS_AT + PITCH_WIDTH;
export const SPECTRUM_CONSTANT_AT = ABSENT_CONSTANTS_AT + PITCH_WIDTH;
export const LOG_STAY_AT = SPECTRUM_CONSTANT_AT + 1;
export const LOG_LEAVE_AT = SPECTRUM_CONSTANT_AT + 2;
export const STATE_WIDTH = SPECTRUM_CONSTANT_AT + 4;

/** A row of sufficient statistics: floats for one state of one segment, doubles when pooled. It starts with sums. */
export const SQUARES_AT = FRAME_WIDTH;
export const PRESENT_COUNTS_AT = 2 * FRAME_WIDTH;
export const OCCUPANCY_AT = PRESENT_COUNTS_AT + PITCH_WIDTH;
export const VISITS_AT = OCCUPANCY_AT + 1;
export const ROW_WIDTH = OCCUPANCY_AT + 4;

/** A link of a chain, in integers: its state's address, the frames that it may occupy, and its first cell. */
export const LINK_WIDTH = 4;
