import type { Position } from 'vscode-languageserver-protocol';

/** The commands that change a grid's intervals, points and tiers. */
export const GRID_COMMANDS = [
  'splitInterval',
  'mergeWithNext',
  'mergeWithPrevious',
  'insertInterval',
  'deleteInterval',
  'insertPoint',
  'deletePoint',
  'addIntervalTier',
  'addPointTier',
  'duplicateTier',
  'removeTier',
  'moveTierUp',
  'moveTierDown',
] as const;

export type GridCommand = (typeof GRID_COMMANDS)[number];
export type EditingCommand = GridCommand | 'goToTime';

/** Its name in `workspace/executeCommand`. The editor's own `intona.<command>` asks for what is missing first. */
export function serverCommand(command: EditingCommand): string {
  return `intona.server.${command}`;
}

/** What a person may say about a command; each has a default. A time is seconds, or text such as "1:23.5". */
export interface CommandOptions {
  /** The tier's name or its number from 1, in place of the tier at the cursor. */
  tier?: string | number;
  /** Where to split, insert or go. For other commands it picks the item, in place of the cursor. */
  time?: number | string;
  /** The end of an inserted interval. */
  end?: number | string;
  label?: string;
  /** A new tier's name. */
  name?: string;
}

/** The one argument of every editing command. */
export interface CommandArgument extends CommandOptions {
  uri: string;
  position?: Position;
  /** With this, merging and deleting take every item from `position` to here. */
  selectionEnd?: Position;
}

export interface EditingRequests {
  /** What the editor needs to prompt for a command: the options that it would take by default. */
  'intona/commandDefaults': { params: CommandArgument & { command: GridCommand }; result?: CommandOptions };
  /** The text of an intona.json for a folder. */
  'intona/inferConfig': { params: { uri: string }; result: string };
}
