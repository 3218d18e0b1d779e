import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { runTests, runVSCodeCommand } from '@vscode/test-electron';
import { startSession } from './code-server';
import { exampleFolder, folderWith, OUT, ROOT } from './folders';
import { bundleForHost, DRIVER, newUserData, profileArguments, VSIX } from './install';
import { CODE_SERVER } from './programs';

const SUITE = join(OUT, 'host/index.cjs');
const TIMEOUT_MS = 480_000;

/** Runs mocha files inside VS Code's extension host, on the example corpus. True if all of them pass. */
export async function runHostSuite(testFiles: string[]) {
  bundleForHost([join(ROOT, 'test/editor/host/index.ts'), ...testFiles], join(OUT, 'host'));
  const report = join(folderWith({ report: '' }), 'report');
  const env = { INTONA_TEST_REPORT: report, INTONA_CACHE_DIR: folderWith() };
  try {
    await (CODE_SERVER ? runInCodeServer : runOnDesktop)(exampleFolder(), env);
    return true;
  } catch (error) {
    console.error(error.message);
    return false;
  } finally {
    console.log(readFileSync(report, 'utf8'));
  }
}

async function runInCodeServer(folder: string, env: Record<string, string>) {
  const { page, address, close } = await startSession({ env });
  try {
    let finish: (status: number) => void;
    const finished = new Promise((resolve) => (finish = resolve));
    await page.exposeFunction('codeAutomationExit', finish);
    await page.exposeFunction('codeAutomationLog', () => {});
    const payload = JSON.stringify([
      ['extensionDevelopmentPath', `vscode-remote://${address}${DRIVER}`],
      ['extensionTestsPath', `vscode-remote://${address}${SUITE}`],
    ]);
    await page.goto(`http://${address}/?${new URLSearchParams({ folder, payload })}`);
    const status = await Promise.race([finished, sleep(TIMEOUT_MS, 'a timeout', { ref: false })]);
    if (status !== 0) throw new Error(`The suite inside VS Code ended with ${status}.`);
  } finally {
    await close();
  }
}

async function runOnDesktop(folder: string, env: Record<string, string>) {
  const profile = profileArguments(newUserData());
  await runVSCodeCommand([...profile, '--install-extension', VSIX]);
  await runTests({
    extensionDevelopmentPath: DRIVER,
    extensionTestsPath: SUITE,
    extensionTestsEnv: env,
    launchArgs: [folder, ...profile],
  });
}
