import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import {
  createMessageConnection,
  StreamMessageReader,
  StreamMessageWriter,
} from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { applyChanges } from '../../server/src/lsp/apply-changes';
import { CLI } from './cli';
import { tempFolder } from './temp';

const CAPABILITIES = {
  window: { workDoneProgress: true },
  workspace: { applyEdit: true, workspaceEdit: { documentChanges: true } },
  textDocument: { hover: { contentFormat: ['markdown'] } },
};

/** An LSP client of `intona lsp --stdio` on a folder. Files go by their path inside it. */
export async function startServer(
  folder: string,
  { cache = tempFolder(), settings = {}, isOwnClient = true } = {},
) {
  const child = spawn(process.execPath, [CLI, 'lsp', '--stdio'], {
    env: { ...process.env, INTONA_CACHE_DIR: cache },
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const connection = createMessageConnection(
    new StreamMessageReader(child.stdout),
    new StreamMessageWriter(child.stdin),
  );
  const published = new Map();
  const documents = new Map<string, TextDocument>();
  const progress = [];
  const waiting = new Set<() => void>();
  const uri = (name: string) => pathToFileURL(join(folder, name)).href;
  const wake = () => waiting.forEach((check) => check());

  /** Resolves with the probe's first truthy answer. It is asked again after each notification. */
  function until<T>(probe: () => T, timeoutMs = 100_000): Promise<T> {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error(`Still waiting for ${probe}`)), timeoutMs);
      const check = () => {
        const answer = probe();
        if (!answer) return;
        clearTimeout(timer);
        waiting.delete(check);
        resolve(answer);
      };
      waiting.add(check);
      check();
    });
  }

  function change(target: string, edits) {
    const document = documents.get(target);
    const contentChanges = edits
      .toSorted((a, b) => document.offsetAt(a.range.start) - document.offsetAt(b.range.start))
      .toReversed()
      .map(({ range, newText }) => ({ range, text: newText }));
    applyChanges(document, contentChanges, document.version + 1);
    const textDocument = { uri: target, version: document.version };
    return connection.sendNotification('textDocument/didChange', { textDocument, contentChanges });
  }

  async function apply(edit) {
    for (const { textDocument, edits } of edit.documentChanges ?? []) await change(textDocument.uri, edits);
    for (const [target, edits] of Object.entries(edit.changes ?? {})) await change(target, edits);
    return { applied: true };
  }

  connection.onNotification('textDocument/publishDiagnostics', (params) => {
    published.set(params.uri, params);
    wake();
  });
  connection.onUnhandledProgress((report) => {
    progress.push(report);
    wake();
  });
  connection.onRequest((method, params) => (method === 'workspace/applyEdit' ? apply(params.edit) : null));
  // Requests then fail at once if the server dies.
  connection.onClose(() => connection.dispose());
  connection.listen();
  const { capabilities } = await connection.sendRequest('initialize', {
    processId: process.pid,
    rootUri: pathToFileURL(folder).href,
    capabilities: { ...CAPABILITIES, experimental: { intona: isOwnClient } },
    initializationOptions: settings,
  });
  await connection.sendNotification('initialized', {});

  const server = {
    capabilities,
    pid: child.pid,
    progress,
    published,
    uri,
    until,
    apply,
    request: (method: string, params?) => connection.sendRequest(method, params ?? {}),
    notify: (method: string, params) => connection.sendNotification(method, params),
    text: (name: string) => documents.get(uri(name)).getText(),
    diagnostics: (name: string) => published.get(uri(name))?.diagnostics ?? [],
    rules: (name: string) => server.diagnostics(name).map(({ code }) => code),
    /** Resolves when the background analysis has ended this many times. */
    idle: (runs = 1, timeoutMs?: number) =>
      until(() => progress.filter(({ value }) => value.kind === 'end').length >= runs, timeoutMs),

    /** The diagnostics that were first published for the document as it is now. */
    async checked(name: string) {
      await until(() => published.get(uri(name))?.version === documents.get(uri(name)).version);
      return server.diagnostics(name);
    },

    async open(name: string, text = readFileSync(join(folder, name), 'utf8')) {
      const languageId = { '.melody': 'melody', '.txt': 'plaintext' }[extname(name)] ?? 'textgrid';
      documents.set(uri(name), TextDocument.create(uri(name), languageId, 1, text));
      await connection.sendNotification('textDocument/didOpen', {
        textDocument: { uri: uri(name), languageId, version: 1, text },
      });
      return server.checked(name);
    },

    /** Types over the first match of `old`. */
    async type(name: string, old: string, newText: string) {
      await change(uri(name), [{ range: server.rangeOf(name, old), newText }]);
      return server.checked(name);
    },

    rangeOf(name: string, part: string) {
      const document = documents.get(uri(name));
      const offset = document.getText().indexOf(part);
      if (offset < 0) throw new Error(`${name} has no ${part}`);
      return { start: document.positionAt(offset), end: document.positionAt(offset + part.length) };
    },

    /** Sends a `textDocument/...` request about a file. */
    ask: (method: string, name: string, params = {}) =>
      connection.sendRequest(`textDocument/${method}`, { textDocument: { uri: uri(name) }, ...params }),

    async stop() {
      const ended = new Promise((resolve) => child.once('exit', resolve));
      await connection.sendRequest('shutdown');
      await connection.sendNotification('exit');
      await ended;
      connection.dispose();
    },
  };
  return server;
}
