import * as fs from 'node:fs';
import { join } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { messageOf, UserError } from '../base/errors';
import type { FileStatus, FolderItem, Workspace } from '../corpus/workspace';
import type { ByteSource } from '../signal/acoustics';
import { refuseIfTooLarge } from '../textgrid/file';
import { packageRoot } from './package';
import { pause, replaceFile } from './replace-file';

/** A lock is held for milliseconds. One that lasts this long was left by a process that died. */
const LOCK_PATIENCE_MS = 3000;

export class NodeWorkspace implements Workspace {
  stat(path: string): FileStatus | undefined {
    try {
      const status = fs.statSync(path, { throwIfNoEntry: false });
      // The change time also catches a copy that keeps the size and the modification time.
      const stamp = status && `${status.size}:${status.mtimeMs}:${status.ctimeMs}:${status.ino}`;
      return status && { isFolder: status.isDirectory(), size: status.size, stamp: stamp as string };
    } catch {
      return undefined;
    }
  }

  list(folder: string): FolderItem[] {
    return explained(() => fs.readdirSync(folder, { withFileTypes: true })).map((item) => ({
      name: item.name,
      isFolder: item.isSymbolicLink()
        ? this.stat(join(folder, item.name))?.isFolder === true
        : item.isDirectory(),
    }));
  }

  realPath(path: string): string {
    return explained(() => fs.realpathSync.native(path));
  }

  read(path: string): Uint8Array {
    const { descriptor, size } = openFile(path);
    try {
      refuseIfTooLarge(size);
      return readInto(Buffer.allocUnsafe(size), descriptor, 0);
    } finally {
      fs.closeSync(descriptor);
    }
  }

  async open<T>(path: string, use: (source: ByteSource) => Promise<T>): Promise<T> {
    const { descriptor, size } = openFile(path);
    const read = (offset: number, length: number): Uint8Array =>
      readInto(Buffer.allocUnsafeSlow(Math.max(0, Math.min(length, size - offset))), descriptor, offset);
    try {
      return await use({ size, read });
    } finally {
      fs.closeSync(descriptor);
    }
  }

  write(path: string, content: Uint8Array | string, flushes = true): void {
    explained(() => replaceFile(path, content, flushes), `${path} cannot be written: `);
  }

  exclusively(path: string, update: () => void): void {
    const lock = `${path}.lock`;
    const deadline = Date.now() + LOCK_PATIENCE_MS;
    const tryLock = (): boolean => fs.mkdirSync(lock, { recursive: true }) !== undefined;
    while (!explained(tryLock, `${path} cannot be written: `) && Date.now() < deadline) pause(2);
    try {
      update();
    } finally {
      fs.rmSync(lock, { recursive: true, force: true });
    }
  }

  readAsset(path: string): Uint8Array {
    return this.read(join(packageRoot(), path));
  }
}

function openFile(path: string): { descriptor: number; size: number } {
  // Without O_NONBLOCK, opening a named pipe waits for ever.
  const descriptor = explained(() => fs.openSync(path, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK));
  const status = fs.fstatSync(descriptor);
  if (status.isFile()) return { descriptor, size: status.size };
  fs.closeSync(descriptor);
  throw new UserError(status.isDirectory() ? 'it is a folder' : 'it is not a regular file');
}

function readInto(buffer: Buffer, descriptor: number, offset: number): Uint8Array {
  let filled = 0;
  while (filled < buffer.length) {
    const count = explained(() =>
      fs.readSync(descriptor, buffer, filled, buffer.length - filled, offset + filled),
    );
    if (count === 0) return buffer.subarray(0, filled);
    filled += count;
  }
  return buffer;
}

/** Turns a system error into its plain description: "permission denied", "no space left on device". */
function explained<T>(action: () => T, prefix = ''): T {
  try {
    return action();
  } catch (error) {
    const description = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
    throw new UserError(prefix + (description ?? messageOf(error)));
  }
}
