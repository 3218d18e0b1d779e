import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, constants, existsSync, openSync, statSync, unwatchFile, watchFile } from 'node:fs';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { messageOf } from '../../../server/src/base/errors';
import { PRAAT_FILES } from './praat-script';

const USUAL_PLACES: Partial<Record<NodeJS.Platform, string[]>> = {
  darwin: ['/Applications/Praat.app/Contents/MacOS/Praat'],
  win32: ['C:\\Program Files\\Praat.exe', 'C:\\Program Files\\Praat\\Praat.exe'],
};
const KEPT_OUTPUT_LENGTH = 400;
const POLL_MS = 200;
/** Windows refuses to remove a file while Praat is looking at it. */
const REMOVAL = { recursive: true, force: true, maxRetries: 3 };
const VERSION_WAIT_MS = 10_000;
/** From this version on, a script that writes files must be trusted. Earlier ones refuse the option. */
const FIRST_VERSION_WITH_TRUST = 7;
/** What Praat prints before it hands a script to another Praat and quits. */
const HANDING_OVER = 'already running';

interface PraatVisit {
  /** Where Praat starts. */
  readonly folder: string;
  /** Takes what has changed between two of Praat's saves, given in base64. */
  take(saves: { before: string; after: string }): Promise<void>;
  /** `hasRun` tells whether Praat got as far as the grid. */
  onFailure(message: string, hasRun: boolean): void;
}

export function praatProgram(setting = ''): string {
  const configured = setting.trim();
  if (configured) return configured.endsWith('.app') ? join(configured, 'Contents/MacOS/Praat') : configured;
  return USUAL_PLACES[process.platform]?.find((path) => existsSync(path)) ?? 'praat';
}

/** Has Praat run our script among its `files`, in a folder that lasts as long as the script. Resolves once it has started. */
export async function runPraat(
  program: string,
  files: Record<string, string | Uint8Array>,
  visit: PraatVisit,
): Promise<void> {
  const trust = (await versionOf(program)) >= FIRST_VERSION_WITH_TRUST ? ['--FULL-TRUST'] : [];
  const folder = await mkdtemp(join(tmpdir(), 'intona-praat-'));
  for (const [name, content] of Object.entries(files)) await writeFile(join(folder, name), content);
  const finish = takeSaves(folder, visit);

  const terminal = openTerminal();
  const praat = spawn(program, [...trust, '--new-send', join(folder, PRAAT_FILES.script)], {
    cwd: visit.folder,
    detached: true,
    stdio: [terminal ?? 'ignore', 'ignore', 'pipe'],
  });
  if (terminal !== undefined) closeSync(terminal);
  let output = '';
  praat.stderr?.on('data', (bytes: Buffer) => (output = (output + textOf(bytes)).slice(-KEPT_OUTPUT_LENGTH)));
  praat.on('close', (status, signal) => {
    const hasRun = existsSync(join(folder, PRAAT_FILES.opened));
    const isHandedOver = status === 0 && (output.includes(HANDING_OVER) || !hasRun);
    if (!isHandedOver) finish();
    if (status === 0 || !praat.pid) return;
    const cause = `${signal ?? `status ${status}`}${output.trim() && `: ${output.trim()}`}`;
    const loss = hasRun ? ' What was changed there since the last Save is not in the grid.' : '';
    visit.onFailure(`Praat ended unexpectedly (${cause}).${loss}`, hasRun);
  });
  praat.unref();
  await once(praat, 'spawn').catch((error: NodeJS.ErrnoException) => {
    throw new Error(
      `"${program}" could not be started (${error.code}). Give Praat's path in the setting intona.praatPath.`,
    );
  });
}

/** NaN where the program does not say. */
function versionOf(program: string): Promise<number> {
  return new Promise((resolve) => {
    const options = { encoding: 'buffer', timeout: VERSION_WAIT_MS } as const;
    execFile(program, ['--version'], options, (_, output) =>
      resolve(Number(/Praat (\d+)/.exec(textOf(output))?.[1])),
    );
  });
}

/** Praat prints UTF-16 on Windows, and all that we look for is ASCII. */
function textOf(output: Buffer): string {
  return output.toString().replaceAll('\0', '');
}

/**
 * Whatever its options say, a Praat without a terminal hands its script to one that is running. We would not see that one
 * crash, and it may be waiting in a script of the person's own. Windows has no terminal to lend.
 */
function openTerminal(): number | undefined {
  try {
    return openSync('/dev/ptmx', constants.O_RDWR | constants.O_NOCTTY);
  } catch {
    return undefined;
  }
}

/** Takes each save that the script offers, until it is done or the function given is called. Then removes the folder. */
function takeSaves(folder: string, visit: PraatVisit): () => void {
  const [opened, saved, offer, done] = (['opened', 'saved', 'offer', 'done'] as const).map((name) =>
    join(folder, PRAAT_FILES[name]),
  );
  let taken: string | undefined;
  /** When the latest offer was made. One that could not be taken is tried again only if it is made again. */
  let offeredMs: number | undefined;
  let isOver = false;
  let turn = Promise.resolve();

  async function take(): Promise<void> {
    const { size, mtimeMs } = statSync(offer, { throwIfNoEntry: false }) ?? {};
    if (!size || mtimeMs === offeredMs) return;
    offeredMs = mtimeMs;
    const before = taken ?? (await readFile(opened, 'base64'));
    const after = await readFile(saved, 'base64');
    await visit.take({ before, after });
    [taken, offeredMs] = [after, undefined];
    await rm(offer, REMOVAL);
  }
  async function clear(): Promise<void> {
    if (!isOver && !existsSync(done)) return;
    unwatchFile(offer);
    unwatchFile(done);
    if (!existsSync(offer)) await rm(folder, REMOVAL);
  }
  const report = (error: unknown): void =>
    visit.onFailure(`Praat's changes stay in ${saved}. ${messageOf(error)}`, true);
  const look = (): void => void (turn = turn.then(take).catch(report).then(clear).catch(report));

  for (const file of [offer, done]) watchFile(file, { interval: POLL_MS, persistent: false }, look);
  return () => {
    isOver = true;
    look();
  };
}
