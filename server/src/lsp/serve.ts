import { isAbsolute } from 'node:path';
import {
  CodeActionKind,
  type Connection,
  type InitializeParams,
  type ServerCapabilities,
  TextDocumentSyncKind,
} from 'vscode-languageserver';
import { messageOf } from '../base/errors';
import { inert } from '../base/notification';
import { nodeHost } from '../host';
import { packageVersion } from '../host/package';
import type { Settings } from '../protocol/overview';
import { LEGEND } from './editing/syntax';
import { registerAlign } from './features/align';
import { registerCompare } from './features/compare';
import { registerConversion } from './features/conversion';
import { registerCompanions } from './features/companions';
import { registerDrafts } from './features/drafts';
import { registerEditing } from './features/editing';
import { FIX_ALL_KIND, registerFixes } from './features/fixes';
import { registerInterval } from './features/interval';
import { registerMelody } from './features/melody';
import { registerOpinions } from './features/opinions';
import { registerOverview } from './features/overview';
import { registerReview } from './features/review';
import { registerSearch } from './features/search';
import { registerTimeline } from './features/timeline';
import { registerWorkbench } from './features/workbench';
import { followDocuments } from './documents';
import { Session } from './session';
import { speltPathOf } from '../corpus/uris';
import { requireSound } from './timeline/restricted';
import { watchFiles } from './watcher';

/** Hover sections and code actions appear in this order. */
const FEATURES = [
  registerInterval,
  registerFixes,
  registerReview,
  registerAlign,
  registerDrafts,
  registerEditing,
  registerOpinions,
  registerMelody,
  registerOverview,
  registerCompanions,
  registerConversion,
  registerCompare,
  registerTimeline,
  registerWorkbench,
  registerSearch,
];

const CAPABILITIES: ServerCapabilities = {
  textDocumentSync: { openClose: true, save: true, change: TextDocumentSyncKind.Incremental },
  workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
  codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix, FIX_ALL_KIND, CodeActionKind.Refactor] },
  codeLensProvider: {},
  completionProvider: { triggerCharacters: ['\\', '$'] },
  definitionProvider: true,
  documentFormattingProvider: true,
  documentHighlightProvider: true,
  documentLinkProvider: { resolveProvider: true },
  documentSymbolProvider: true,
  foldingRangeProvider: true,
  hoverProvider: true,
  inlayHintProvider: true,
  linkedEditingRangeProvider: true,
  referencesProvider: true,
  renameProvider: { prepareProvider: true },
  selectionRangeProvider: true,
  semanticTokensProvider: { legend: { tokenTypes: LEGEND, tokenModifiers: [] }, full: true, range: true },
  workspaceSymbolProvider: true,
};

export function serve(connection: Connection): void {
  const host = nodeHost();
  const session = new Session(connection, host);
  const { corpus, background, analysis } = session;
  host.workspace.namedPaths = () => corpus.roots;
  corpus.beforeListening = () => requireSound(session);
  session.rewriter.onRemark = (message) => void connection.window.showInformationMessage(inert(message));
  for (const register of FEATURES) register(session);
  followDocuments(session);

  const configure = (settings: Settings | undefined): void => {
    session.settings = { ...session.settings, ...settings };
    analysis.listens = session.settings.analyseAudio !== false && !session.settings.isRestricted;
  };

  connection.onInitialize((params) => {
    session.client = params.capabilities;
    corpus.roots = rootsOf(params);
    configure(params.initializationOptions as Settings | undefined);
    return {
      serverInfo: { name: 'Intona', version: packageVersion() },
      capabilities: { ...CAPABILITIES, executeCommandProvider: { commands: session.router.commandNames } },
    };
  });

  connection.onInitialized(() => {
    watchFiles(session).catch((error: unknown) =>
      connection.console.warn(`Files are not watched: ${messageOf(error)}`),
    );
    if (session.client.workspace?.workspaceFolders) {
      connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
        const gone = new Set(removed.map(({ uri }) => speltPathOf(uri)));
        corpus.roots = [
          ...corpus.roots.filter((root) => !gone.has(root)),
          ...added.map(({ uri }) => speltPathOf(uri)).filter(isAbsolute),
        ];
        void background.restart();
      });
    }
    void background.restart().then(() => host.cache.trim());
  });

  connection.onDidChangeConfiguration(({ settings }) => {
    const listened = analysis.listens;
    configure((settings as { intona?: Settings } | null)?.intona);
    if (analysis.listens !== listened) void background.restart();
    session.refreshInlayHints();
  });

  connection.onShutdown(async () => {
    background.cancel();
    await host.jobs.close();
  });

  // One failed timer or notification must not end the server, and with it every open file's checks.
  for (const event of ['uncaughtException', 'unhandledRejection']) {
    process.on(event, (error) => process.stderr.write(`intona: ${messageOf(error)}\n`));
  }
  connection.listen();
}

function rootsOf({ workspaceFolders, rootUri }: InitializeParams): string[] {
  const uris = workspaceFolders?.map(({ uri }) => uri) ?? (rootUri ? [rootUri] : []);
  return uris.map(speltPathOf).filter(isAbsolute);
}
