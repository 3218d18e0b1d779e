import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';

/** On Windows a virus scanner or an indexer may hold a file for a moment. */
const BUSY_CODES = ['EPERM', 'EACCES', 'EBUSY'];
const BUSY_ATTEMPTS = process.platform === 'win32' ? 20 : 1;
const BUSY_PAUSE_MS = 25;

/**
 * Writes a file beside `path` and renames it into place, so that `path` is never half written. The npm package for
 * this (`atomically`) overlooks a short write, and on a full disk puts a truncated file in place.
 * A link is followed, the mode and owner are kept, and missing folders are made.
 * @param flushes Whether the content must be on the disk before the rename, to outlast a power cut.
 */
export function replaceFile(path: string, content: Uint8Array | string, flushes = true): void {
  const replacement = new Replacement(path);
  try {
    fs.writeFileSync(replacement.partial, content, {
      ...replacement.options,
      flush: flushes && replacement.partial !== path,
    });
    replacement.finish();
  } catch (error) {
    replacement.abandon();
    throw error;
  }
}

/** `replaceFile` for content that may not fit in memory. */
export async function replaceFileFrom(
  path: string,
  content: AsyncIterable<string | Uint8Array>,
): Promise<void> {
  const replacement = new Replacement(path);
  try {
    await fs.promises.writeFile(replacement.partial, content, replacement.options);
    replacement.finish();
  } catch (error) {
    replacement.abandon();
    throw error;
  }
}

class Replacement {
  readonly partial: string;
  readonly options: { mode?: number };
  private readonly old?: fs.Stats;
  private readonly target: string;

  constructor(path: string) {
    const old = (this.old = fs.statSync(path, { throwIfNoEntry: false }));
    // A rename would replace a device such as /dev/stdout, and a read-only file too.
    const isDevice = old !== undefined && !old.isFile();
    if (old) fs.accessSync(path, fs.constants.W_OK);
    else makeFolder(dirname(path));
    this.target = old && !isDevice ? realPath(path) : path;
    this.partial = isDevice ? path : join(dirname(this.target), `.intona-${randomUUID()}.tmp`);
    this.options = { mode: old?.mode };
  }

  finish(): void {
    if (this.partial === this.target) return;
    if (this.old) copyPermissions(this.old, this.partial);
    renameWhenFree(this.partial, this.target);
  }

  abandon(): void {
    if (this.partial !== this.target) fs.rmSync(this.partial, { force: true });
  }
}

/** Windows refuses to make the root of a drive, even recursively. */
export function makeFolder(path: string): void {
  if (!fs.existsSync(path)) fs.mkdirSync(path, { recursive: true });
}

/** The system's own call also mends the letter case, but fails on some network and RAM drives of Windows. */
export function realPath(path: string): string {
  try {
    return fs.realpathSync.native(path);
  } catch {
    return fs.realpathSync(path);
  }
}

export function pause(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

/** As far as this user and this file system allow: only root can give a file away, and FAT has no modes. */
function copyPermissions({ mode, uid, gid }: fs.Stats, path: string): void {
  const steps = [
    () => fs.chownSync(path, -1, gid),
    () => fs.chownSync(path, uid, -1),
    () => fs.chmodSync(path, mode),
  ];
  for (const step of steps) {
    try {
      step();
    } catch {
      continue;
    }
  }
}

function renameWhenFree(from: string, to: string): void {
  for (let attempt = 1; ; attempt++) {
    try {
      return fs.renameSync(from, to);
    } catch (error) {
      if (attempt >= BUSY_ATTEMPTS || !BUSY_CODES.includes((error as NodeJS.ErrnoException).code ?? ''))
        throw error;
      pause(BUSY_PAUSE_MS);
    }
  }
}
