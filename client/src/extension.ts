import type * as vscode from 'vscode';
import { registerCompare } from './compare';
import { registerConversion } from './conversion';
import { registerEditing } from './editing';
import { registerMelody } from './melody';
import { createClient } from './server';

const FEATURES = [registerEditing, registerConversion, registerCompare, registerMelody];

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const client = createClient(context);
  context.subscriptions.push(client);
  for (const register of FEATURES) register(context, client);
  await client.start();
}
