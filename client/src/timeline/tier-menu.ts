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
export function pickTierCommand(
  tierName: string | undefined,
): Promise<{ command: TierCommand; name?: string } | undefined> {
  const menu = vscode.window.createQuickPick<Choice>();
  menu.items = tierName === undefined ? ADDING : [...ADDING, ...CHANGING];
  menu.placeholder = tierName === undefined ? 'Select a tier first for more' : `Tier ${tierName}`;
  let answer: ReturnType<typeof askName> | undefined;
  menu.onDidAccept(() => {
    const choice = menu.selectedItems.at(0);
    if (!choice) return;
    // The prompt takes the open menu's place. A menu that closes gives the focus back to the page, which takes it late.
    answer ??= askName(choice, tierName);
    if (!choice.prompt) menu.hide();
  });
  menu.show();
  return new Promise((resolve) =>
    menu.onDidHide(() => {
      resolve(answer);
      menu.dispose();
    }),
  );
}

async function askName({ command, prompt }: Choice, tierName?: string): ReturnType<typeof pickTierCommand> {
  if (!prompt) return { command };
  const value = command === 'renameTier' ? tierName : '';
  const name = await vscode.window.showInputBox({ prompt, value, ignoreFocusOut: true });
  return name?.trim() ? { command, name: name.trim() } : undefined;
}
