import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { messageOf, UserError } from '../base/errors';
import { isWithin } from '../base/paths';
import type { FileStatus, FolderItem, Workspace } from '../corpus/workspace';
import type { ByteSource } from '../signal/acoustics';
import { refuseIfTooLarge } from '../textgrid/file';
import { packageRoot } from './package';
import { withLock } from './lock';
import { makeFolder, realPath, replaceFile, replaceFileFrom } from './replace-file';

export class NodeWorkspace implements Workspace {
  /** The files and folders that the user has named. A link in one of them leads no write out of them all. */
  namedPaths: () => readonly string[] = () => [];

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
    return explained(() => realPath(path));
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

  requireWritable(path: string): void {
    if (!fs.existsSync(path)) return;
    explained(() => {
      fs.accessSync(path, fs.constants.W_OK);
      const [named, target] = [this.namedPaths(), realPath(path)];
      if (named.includes(path) || !named.some((folder) => isWithin(folder, path))) return;
      if (!named.some((folder) => fs.existsSync(folder) && isWithin(realPath(folder), target)))
        throw new UserError(
          `${cannotWrite(path)}a link leads out of the corpus, to ${target}. Name or open that folder too`,
        );
    }, cannotWrite(path));
  }

  write(path: string, content: Uint8Array | string, flushes = true): void {
    this.requireWritable(path);
    explained(() => replaceFile(path, content, flushes), cannotWrite(path));
  }

  async writeChunks(path: string, chunks: AsyncIterable<Uint8Array | string>): Promise<void> {
    this.requireWritable(path);
    await replaceFileFrom(path, chunks).catch((error: unknown) => {
      throw explanationOf(error, cannotWrite(path));
    });
  }

  exclusively(path: string, update: () => void): void {
    this.requireWritable(path);
    explained(() => {
      makeFolder(dirname(path));
      withLock(fs.existsSync(path) ? realPath(path) : path, update);
    }, cannotWrite(path));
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

const cannotWrite = (path: string): string => `${path} cannot be written: `;

function explained<T>(action: () => T, prefix = ''): T {
  try {
    return action();
  } catch (error) {
    throw explanationOf(error, prefix);
  }
}

/** Turns a system error into its plain description: "permission denied", "no space left on device". */
function explanationOf(error: unknown, prefix: string): unknown {
  const { errno = 0, syscall } = error as NodeJS.ErrnoException;
  return syscall ? new UserError(prefix + (getSystemErrorMap().get(errno)?.[1] ?? messageOf(error))) : error;
}
