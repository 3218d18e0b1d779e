import * as vscode from 'vscode';
import { ExecuteCommandRequest, type LanguageClient } from 'vscode-languageclient/node';
import {
  type CommandArgument,
  type CommandOptions,
  type EditingCommand,
  serverCommand,
} from '../../../server/src/protocol/editing';
import { request } from '../requests';

type Prompts = Partial<Record<keyof CommandOptions, string>>;

const TIME_FORMS = 'in seconds, or as 1:23.5';

/** What each command asks for, in this order. */
const PROMPTS: Partial<Record<EditingCommand, Prompts>> = {
  goToTime: { time: `Go to this time, ${TIME_FORMS}` },
  splitInterval: { time: `Split at this time, ${TIME_FORMS}` },
  insertInterval: {
    time: `The new interval's start, ${TIME_FORMS}`,
    end: `The new interval's end, ${TIME_FORMS}`,
  },
  insertPoint: { time: `The new point's time, ${TIME_FORMS}` },
  addIntervalTier: { name: "The new tier's name" },
  addPointTier: { name: "The new tier's name" },
  duplicateTier: { name: "The copy's name" },
};

/** Runs a command at the cursor. A key binding may give `options`, and then nothing is asked. */
export async function runAtCursor(
  client: LanguageClient,
  command: EditingCommand,
  options?: CommandOptions,
): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  if (editor?.document.languageId !== 'textgrid') throw new Error('Open a TextGrid as text first.');
  const convert = client.code2ProtocolConverter;
  // A context menu passes the document's URI.
  const given = options instanceof vscode.Uri ? undefined : options;
  const argument: CommandArgument = {
    ...given,
    uri: convert.asUri(editor.document.uri),
    position: convert.asPosition(editor.selection.start),
    selectionEnd: convert.asPosition(editor.selection.end),
  };

  for (const [option, prompt] of Object.entries(given ? {} : (PROMPTS[command] ?? {}))) {
    const defaults =
      command === 'goToTime' ? {} : await request(client, 'intona/commandDefaults', { ...argument, command });
    const value = defaults?.[option as keyof CommandOptions]?.toString();
    const answer = await vscode.window.showInputBox({ prompt, value });
    if (answer === undefined) return;
    Object.assign(argument, { [option]: answer });
  }
  await client.sendRequest(ExecuteCommandRequest.type, {
    command: serverCommand(command),
    arguments: [argument],
  });
}
