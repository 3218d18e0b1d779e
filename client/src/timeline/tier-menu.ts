import * as vscode from 'vscode';
import type { TierCommand } from '../../../server/src/protocol/timeline';

interface Choice extends vscode.QuickPickItem {
  readonly command: TierCommand;
  /** What to ask for a name with, where the command takes one. */
  readonly prompt?: string;
}

const ADDING: Choice[] = [
  { label: 'Add an Interval Tier…', command: 'addIntervalTier', prompt: "The new tier's name" },
  { label: 'Add a Point Tier…', command: 'addPointTier', prompt: "The new tier's name" },
];
const CHANGING: Choice[] = [
  { label: 'Rename…', command: 'renameTier', prompt: "The tier's new name" },
  { label: 'Duplicate…', command: 'duplicateTier', prompt: "The copy's name" },
  { label: 'Move Up', command: 'moveTierUp' },
  { label: 'Move Down', command: 'moveTierDown' },
  { label: 'Remove', command: 'removeTier' },
];

/** Asks what to do with the tier of this name; without one, only what to add. */
export async function pickTierCommand(
  tierName: string | undefined,
): Promise<{ command: TierCommand; name?: string } | undefined> {
  const choice = await vscode.window.showQuickPick(
    tierName === undefined ? ADDING : [...ADDING, ...CHANGING],
    {
      placeHolder: tierName === undefined ? 'Select a tier first for more' : `Tier ${tierName}`,
    },
  );
  if (!choice?.prompt) return choice && { command: choice.command };
  const { command, prompt } = choice;
  const name = await vscode.window.showInputBox({ prompt, value: command === 'renameTier' ? tierName : '' });
  return name?.trim() ? { command, name: name.trim() } : undefined;
}
