import type { CommandOptions } from '../../protocol/editing';
import type { GridChange } from '../../protocol/grid-change';

/** What a command would do to its target. */
export interface Plan {
  readonly title: string;
  /** The options that it takes, with defaults filled in. */
  readonly options?: CommandOptions;
  readonly changes: readonly GridChange[];
  /** Where the cursor should go afterwards. */
  readonly focus?: Focus;
}

/** A tier's name or, with a time, its label there. */
export interface Focus {
  readonly tier: number;
  readonly time?: number;
}
