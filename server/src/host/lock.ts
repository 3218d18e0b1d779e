import * as fs from 'node:fs';
import { pause } from './replace-file';

/** A lock is held for one write. One of this age was left by a process that died. */
const STALE_MS = 10_000;
const RETRY_MS = 2;

/** Runs `action` while no other process holds the lock of `path`: a file beside it, which only one can make. */
export function withLock(path: string, action: () => void): void {
  const lock = `${path}.lock`;
  // Our own wait counts too, since a file server's clock may run ahead.
  const since = Date.now();
  while (!tryToMake(lock)) {
    const madeAt = fs.statSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
    if (Date.now() - Math.min(madeAt, since) > STALE_MS) break;
    pause(RETRY_MS);
  }
  try {
    action();
  } finally {
    try {
      fs.unlinkSync(lock);
    } catch {
      // Another process took it for stale.
    }
  }
}

function tryToMake(path: string): boolean {
  try {
    fs.closeSync(fs.openSync(path, 'wx'));
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
    throw error;
  }
}
