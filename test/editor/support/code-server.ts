import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { chromium, type Page } from 'playwright-core';
import { codeServerArguments, newUserData } from './install';
import { CHROMIUM, CODE_SERVER, codeServerEnvironment } from './programs';
import { until } from './wait';

export interface SessionOptions {
  settings?: Record<string, unknown>;
  /** False opens the folder in Restricted Mode. */
  isTrusted?: boolean;
  env?: Record<string, string>;
  chromiumArgs?: string[];
  viewport?: { width: number; height: number };
}

const OFFLINE = [
  '--disable-background-networking',
  '--disable-component-update',
  '--host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE 127.0.0.1',
];

export const openPages = new Set<Page>();

/** Starts code-server on a free port, with new user data and a cold cache, and a blank page in Chromium. */
export async function startSession(options: SessionOptions) {
  if (!CHROMIUM) throw new Error('Chromium is not on PATH, and CHROMIUM does not name it.');
  const userData = newUserData(options.settings);
  const socketPath = join(userData, 'driver.sock');
  const flags = ['--disable-telemetry', '--disable-update-check', '--disable-proxy'];
  if (options.isTrusted !== false) flags.push('--disable-workspace-trust');
  const server = spawn(
    CODE_SERVER,
    [...codeServerArguments(userData), '--bind-addr', '127.0.0.1:0', ...flags],
    {
      env: {
        ...codeServerEnvironment(),
        INTONA_CACHE_DIR: join(userData, 'cache'),
        INTONA_TEST_SOCKET: socketPath,
        ...options.env,
      },
      // A process group of its own, so that its extension host and our server stop with it.
      detached: true,
    },
  );
  const stopServer = () => server.exitCode ?? server.signalCode ?? process.kill(-server.pid, 'SIGKILL');
  // Before its folders are removed, which it would go on writing to.
  process.prependListener('exit', stopServer);
  let log = '';
  for (const stream of [server.stdout, server.stderr]) stream.on('data', (chunk) => (log += chunk));

  const browser = await chromium.launch({
    executablePath: CHROMIUM,
    args: [...OFFLINE, ...(options.chromiumArgs ?? [])],
  });
  const page = await browser.newPage({ viewport: options.viewport ?? { width: 1400, height: 850 } });
  page.setDefaultTimeout(45_000);
  openPages.add(page);
  const address = await until('code-server to listen', () => /127\.0\.0\.1:\d+/.exec(log)?.[0]);
  return {
    page,
    address,
    socketPath,
    userData,
    async close() {
      process.off('exit', stopServer);
      openPages.delete(page);
      await browser.close();
      stopServer();
    },
  };
}
