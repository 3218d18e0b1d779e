import { once } from 'node:events';
import { request } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import type * as VSCode from 'vscode';
import { type SessionOptions, startSession } from './code-server';
import { until } from './wait';

const THEMES = {
  light: 'Default Light Modern',
  dark: 'Default Dark Modern',
  contrast: 'Default High Contrast',
};

export type Workbench = Awaited<ReturnType<typeof openWorkbench>>;

/** Opens a folder in real VS Code, with the extension that `installInCodeServer` last installed. */
export async function openWorkbench(
  folder: string,
  options: SessionOptions & { theme?: keyof typeof THEMES } = {},
) {
  const settings = { 'workbench.colorTheme': THEMES[options.theme ?? 'light'], ...options.settings };
  const { page, address, socketPath, userData, close } = await startSession({ ...options, settings });

  /** Runs a function in the extension host. It sees only its arguments, and both ways go through JSON. */
  async function evaluate<A, R>(action: (vscode: typeof VSCode, argument: A) => R, argument?: A) {
    const call = request({ socketPath, method: 'POST', agent: false });
    call.end(JSON.stringify({ source: action.toString(), argument }));
    const { result, error } = await json((await once(call, 'response'))[0]);
    if (error) throw new Error(error);
    return result as Awaited<R>;
  }

  const load = async () => {
    await page.goto(`http://${address}/?folder=${encodeURIComponent(folder)}`);
    await until('the extension host', () => evaluate(() => true), 90_000);
  };
  // The only thing that is tried twice: an editor that did not start has tested nothing yet.
  await load().catch(load);

  const workbench = {
    page,
    folder,
    userData,
    evaluate,
    close,

    /** Runs a command to its end. Use `start` for one that waits for the user. */
    run: (command: string, ...args: unknown[]) =>
      evaluate((vscode, all) => vscode.commands.executeCommand(...all), [command, ...args]),
    start: (command: string, ...args: unknown[]) =>
      evaluate((vscode, all) => void vscode.commands.executeCommand(...all), [command, ...args]),

    /** Opens a file of the folder as text, with the cursor just inside the first occurrence of `at`. */
    open: (path: string, at = '') =>
      evaluate(
        async (vscode, { path, at }) => {
          const uri = vscode.Uri.file(path);
          const { document } = await vscode.window.showTextDocument(uri, { viewColumn: 1 });
          const offset = document.getText().indexOf(at);
          if (offset < 0) throw new Error(`${path} does not hold ${at}`);
          const cursor = document.positionAt(at ? offset + 1 : 0);
          const selection = new vscode.Selection(cursor, cursor);
          // Setting `editor.selection` cannot be awaited, and a key could overtake it.
          const editor = await vscode.window.showTextDocument(uri, { viewColumn: 1, selection });
          editor.revealRange(selection, vscode.TextEditorRevealType.InCenter);
        },
        { path: join(folder, path), at },
      ),

    /** Shows the hover at a text, once the server has nothing pending for it, and waits for `selector` in it. */
    async hoverWith(path: string, at: string, selector: string) {
      await workbench.run('editor.action.hideHover');
      await workbench.open(path, at);
      await until('a whole hover', async () => {
        const text = await evaluate(async ({ commands, window: { activeTextEditor: editor } }) => {
          const place = [editor.document.uri, editor.selection.active];
          const hovers = await commands.executeCommand('vscode.executeHoverProvider', ...place);
          return hovers.flatMap(({ contents }) => contents.map(({ value }) => value)).join();
        });
        return text && !/still (being|training)/.test(text);
      });
      await workbench.run('editor.action.showHover');
      await page.locator('.monaco-hover:visible').locator(selector).first().waitFor();
    },

    /** A view of the side bar. */
    pane: (title: string) =>
      page.locator('.pane', { has: page.locator(`h3[aria-label^="${title}"], h3:text-is("${title}")`) }),

    /** Waits until the keyboard is in an element. */
    focusIn: (selector: string) => page.locator(`${selector}:focus-within`).first().waitFor(),

    /** The rule ids of a file's diagnostics. */
    rules: (path: string) =>
      evaluate(
        (vscode, path) =>
          vscode.languages.getDiagnostics(vscode.Uri.file(path)).map(({ code }) => code?.value ?? code),
        join(folder, path),
      ),

    setTheme: (theme: keyof typeof THEMES) =>
      evaluate(
        (vscode, name) => vscode.workspace.getConfiguration().update('workbench.colorTheme', name, true),
        THEMES[theme],
      ),

    /** The content of whichever webview holds an element that matches `selector`. */
    webview: (selector: string) =>
      until(`a webview with ${selector}`, async () => {
        for (const frame of page.frames().slice(1)) if (await frame.locator(selector).count()) return frame;
        return undefined;
      }),
  };
  return workbench;
}
