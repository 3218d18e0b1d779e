import * as vscode from 'vscode';
import { type BaseLanguageClient, DidChangeConfigurationNotification } from 'vscode-languageclient';
import type { Settings } from '../../server/src/protocol/overview';
import { registerCommands, showError } from './commands';

export function currentSettings(): Settings {
  const settings = vscode.workspace.getConfiguration('intona');
  return {
    analyseAudio: vscode.workspace.isTrusted && settings.get('analyseAudio', true),
    isRestricted: !vscode.workspace.isTrusted,
    showPredictions: settings.get('showPredictions', false),
  };
}

export function registerSettings(context: vscode.ExtensionContext, client: BaseLanguageClient): void {
  const send = (): Promise<void> =>
    client
      .sendNotification(DidChangeConfigurationNotification.type, { settings: { intona: currentSettings() } })
      .catch(showError);
  context.subscriptions.push(
    vscode.workspace.onDidGrantWorkspaceTrust(send),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration('intona') && send()),
  );
  registerCommands(context, {
    togglePredictions() {
      const settings = vscode.workspace.getConfiguration('intona');
      // In the user's settings, so that nothing is written into the corpus, unless the corpus has a value already.
      const isGlobal = settings.inspect('showPredictions')?.workspaceValue === undefined;
      return settings.update('showPredictions', !settings.get('showPredictions'), isGlobal);
    },
  });
}
