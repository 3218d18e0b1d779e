// `npm run test:editor [WORD...]` runs the files of host/ and ui/ whose paths hold a WORD, or all of them.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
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
  return (await new Promise((resolve) => mocha.run(resolve))) === 0;
}

const [hostTests, browserTests] = [testsIn('host'), testsIn('ui')];
if (hostTests.length + browserTests.length === 0) throw new Error(`No test file matches ${words.join(' ')}.`);
process.on('SIGINT', () => process.exit(130)).on('SIGTERM', () => process.exit(143));

if (CODE_SERVER) installInCodeServer();
else packageExtension();
const hostPassed = hostTests.length === 0 || (await runHostSuite(hostTests));
const browserPassed = browserTests.length === 0 || (await runBrowserSuite(browserTests));
process.exit(hostPassed && browserPassed ? 0 : 1);
