// `npm run test:editor [WORD...]` runs the files of host/ and ui/ whose paths hold a WORD, or all of them.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import Mocha from 'mocha';
import { runHostSuite } from './support/host-suite';
import { installInCodeServer, packageExtension } from './support/install';
import { CODE_SERVER } from './support/programs';

const words = process.argv.slice(2);
const testsIn = (folder: string) =>
  readdirSync(join(import.meta.dirname, folder))
    .filter((name) => name.endsWith('.test.ts'))
    .filter((name) => words.length === 0 || words.some((word) => `${folder}/${name}`.includes(word)))
    .map((name) => join(import.meta.dirname, folder, name));

async function runBrowserSuite(testFiles: string[]) {
  if (!CODE_SERVER) {
    console.log('The browser tests are left out: they need code-server and Chromium on PATH.');
    return true;
  }
  const mocha = new Mocha({ timeout: 180_000, slow: 20_000 });
  // Mocha loads its own copy of each module, so the hooks must be among its files to see the tests' pages.
  mocha.addFile(join(import.meta.dirname, 'support/hooks.ts'));
  for (const file of testFiles) mocha.addFile(file);
  await mocha.loadFilesAsync();
  const failedFiles = new Set<string>();
  const failureCount = await new Promise((resolve) =>
    mocha.run(resolve).on('fail', (test) => failedFiles.add(test.file ?? test.parent.file)),
  );
  return failureCount === 0 || passesSecondTry([...failedFiles]);
}

/** VS Code now and then drops a key or a hover while its focus moves. A real fault fails in a new window too. */
function passesSecondTry(files: string[]) {
  if (process.env.INTONA_SECOND_TRY || !files.every((file) => file?.endsWith('.test.ts'))) return false;
  const names = files.map((file) => `ui/${basename(file)}`);
  console.log(`Trying ${names.join(' and ')} once more, in a new window.`);
  const env = { ...process.env, INTONA_SECOND_TRY: '1' };
  const args = [...process.execArgv, import.meta.filename, ...names];
  return spawnSync(process.execPath, args, { env, stdio: 'inherit' }).status === 0;
}

const [hostTests, browserTests] = [testsIn('host'), testsIn('ui')];
if (hostTests.length + browserTests.length === 0) throw new Error(`No test file matches ${words.join(' ')}.`);
process.on('SIGINT', () => process.exit(130)).on('SIGTERM', () => process.exit(143));

if (CODE_SERVER) installInCodeServer();
else packageExtension();
const hostPassed = hostTests.length === 0 || (await runHostSuite(hostTests));
const browserPassed = browserTests.length === 0 || (await runBrowserSuite(browserTests));
process.exit(hostPassed && browserPassed ? 0 : 1);
