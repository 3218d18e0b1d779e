import type * as vscode from 'vscode';
import { registerCommands } from './commands';
import { registerCompare } from './compare';
import { registerConversion } from './conversion';
import { registerCorpus } from './corpus';
import { registerDelivery } from './delivery';
import { registerEditing } from './editing';
import { registerHelp } from './help';
import { registerMelody } from './melody';
import { registerResults } from './results';
import { registerReveal } from './reveal';
import { registerReview } from './review';
import { registerSearch } from './search';
import { createClient } from './server';
import { registerSettings } from './settings';
import { registerStorage } from './storage';
import { registerTimeline } from './timeline';

const FEATURES = [
  registerStorage,
  registerSettings,
  registerReveal,
  registerResults,
  registerCorpus,
  registerReview,
  registerHelp,
  registerEditing,
  registerConversion,
  registerCompare,
  registerMelody,
  registerSearch,
  registerDelivery,
  registerTimeline,
];

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const client = createClient(context);
  context.subscriptions.push(client);
  for (const register of FEATURES) register(context, client);
  registerCommands(context, { restart: () => client.restart() });
  await client.start();
}
