import type { TimeRange } from '../../base/units';
import type { Roles } from '../../prosody/speech';

export interface FileAlignment {
  readonly path: string;
  readonly speakers: readonly SpeakerAlignment[];
  /** Why the file was not aligned. */
  readonly whyNot?: string;
}

/** One speaker's phones as they are written, and as the model aligns them. */
export interface SpeakerAlignment {
  readonly roles: Roles;
  readonly before: readonly TimeRange[];
  readonly after: readonly TimeRange[];
}
