/** A stretch of one annotated recording: what can be opened, played and plotted. Times are seconds. */
export interface Place {
  /** The grid's URI. */
  uri: string;
  start: number;
  end: number;
  /** The tier's index, where the stretch is one of its items. */
  tier?: number;
}

/** One row of a list of results. Its texts are plain, never Markdown. */
export interface Hit extends Place {
  label: string;
  detail: string;
  /** An SVG data URI. */
  picture?: string;
}
