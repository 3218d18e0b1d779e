import { sum } from '../base/numbers';
import type { ByteSource } from '../signal/acoustics';

/** The files, as the core sees them. Paths are absolute. A failure is a UserError that names the cause. */
export interface Workspace {
  /** Undefined where nothing exists. */
  stat(path: string): FileStatus | undefined;
  /** Links are followed; a broken one counts as a file. */
  list(folder: string): FolderItem[];
  realPath(path: string): string;
  read(path: string): Uint8Array;
  /** For recordings, which may not fit in memory. The file is closed when `use` ends. */
  open<T>(path: string, use: (source: ByteSource) => Promise<T>): Promise<T>;
  /** Throws what `write` would: the file is read-only, or a link leads from it out of the corpus. */
  requireWritable(path: string): void;
  /**
   * Atomic: after a crash the file is the old one or the new one. Makes missing folders.
   * @param flushes False for what can be computed again, and so need not outlast a power cut.
   */
  write(path: string, content: Uint8Array | string, flushes?: boolean): void;
  /** `write` for content that may not fit in memory. After a failure or a cancellation, the old file is still there. */
  writeChunks(path: string, chunks: AsyncIterable<Uint8Array | string>): Promise<void>;
  /** Runs a read and a write of one file while no other Intona process does the same. */
  exclusively(path: string, update: () => void): void;
  /** A file that ships with Intona, by its path from the package's root. */
  readAsset(path: string): Uint8Array;
}

export interface FileStatus {
  readonly isFolder: boolean;
  readonly size: number;
  /** Changes whenever the content may have. */
  readonly stamp: string;
}

export interface FolderItem {
  readonly name: string;
  readonly isFolder: boolean;
}

/** For folders that are only guesses: one that cannot be listed holds nothing. */
export function itemsOrNone(workspace: Workspace, folder: string): FolderItem[] {
  try {
    return workspace.list(folder);
  } catch {
    return [];
  }
}

/** The size of some files in all. One that has gone counts for nothing. */
export function bytesOf(workspace: Workspace, paths: readonly string[]): number {
  return sum(paths.map((path) => workspace.stat(path)?.size ?? 0));
}
