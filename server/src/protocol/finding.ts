export type Severity = 'error' | 'warning' | 'info' | 'hint';

/** One finding, as the command line prints it. Lines and columns count from 1, in UTF-16 units. */
export interface Finding {
  file: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
  rule: string;
  severity: Severity;
  message: string;
  tier?: string;
  start?: number;
  end?: number;
  /** A label that the tier's scheme lacks. */
  label?: string;
  /** In a companion text: the passage's id. */
  id?: string;
  /** Before it is shown: `file` is a grid, and the lines count from its passage in a companion text. */
  isInPassage?: boolean;
  /** Other places in the same file. */
  related?: { line: number; column: number; message: string }[];
  /** These three come with a suspect label. */
  suspicion?: number;
  given?: string;
  suggested?: string;
  /** Names a recurring fault, in the same words at each of its places. */
  habit?: string;
  /** The suspicion before the review's accepts and keeps moved it. */
  modelSuspicion?: number;
  /** The tier that a judge of several tiers has a model for. */
  subject?: string;
  /** The model has too little evidence here, so the label is listed only on request. */
  abstains?: boolean;
}

type Ranked = Pick<Finding, 'suspicion' | 'abstains'>;

/** For sorting: the most suspect first, and abstentions last. */
export function bySuspicion(a: Ranked, b: Ranked): number {
  return Number(a.abstains ?? false) - Number(b.abstains ?? false) || (b.suspicion ?? 0) - (a.suspicion ?? 0);
}

/** A fault that recurs throughout a corpus. */
export interface Habit {
  name: string;
  places: number;
  files: number;
}
