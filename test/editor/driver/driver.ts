// Runs the functions that `Workbench.evaluate` sends over a socket in the test's own temporary folder.
import { rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import * as vscode from 'vscode';

export function activate(context: vscode.ExtensionContext) {
  const socketPath = process.env.INTONA_TEST_SOCKET;
  if (!socketPath) return;
  const server = createServer(async (request, response) => {
    const { source, argument } = await json(request);
    try {
      // tsx wraps named functions in a call to __name.
      const action = new Function('__name', `return ${source}`)((named) => named);
      response.end(JSON.stringify({ result: await action(vscode, argument) }));
    } catch (error) {
      response.end(JSON.stringify({ error: error.stack ?? String(error) }));
    }
  });
  rmSync(socketPath, { force: true });
  server.listen(socketPath);
  context.subscriptions.push({ dispose: () => server.close() });
}
