// VS Code calls run() inside its extension host.
import { appendFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { format } from 'node:util';
import Mocha from 'mocha';

export async function run() {
  // The host's console does not reach the terminal, so the report goes through a file.
  Mocha.reporters.Base.consoleLog = (...parts) =>
    appendFileSync(process.env.INTONA_TEST_REPORT, `${format(...parts)}\n`);
  const mocha = new Mocha({ timeout: 120_000, slow: 10_000, color: false });
  for (const name of readdirSync(__dirname).sort()) {
    if (name.endsWith('.test.cjs')) mocha.addFile(join(__dirname, name));
  }
  const failures = await new Promise<number>((resolve) => mocha.run(resolve));
  if (failures > 0) throw new Error(`${failures} tests failed`);
}
