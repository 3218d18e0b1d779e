import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { crc32 } from 'node:zlib';
import type { Cache } from '../corpus/cache';
import { replaceFile } from './replace-file';

/** Enough for the F0 and cepstra of about 350 hours. */
const MAX_BYTES = 8 * 2 ** 30;
const TRIM_EVERY_MS = 24 * 3600 * 1000;
const CHECKSUM_BYTES = 4;
/** Trimming removes nothing but files named like this, whatever else shares the folder. */
const SHARD = /^[0-9a-f]$/;
const ENTRY = /^(?:[\w-]+-[0-9a-f]{32}\.cache|\.intona-[\w-]+\.tmp)$/;

/** One file an entry, renamed into place, so that any number of processes can share the folder. */
export class DiskCache implements Cache {
  /** The bundler replaces this with a hash of the sources. */
  readonly buildId = process.env.INTONA_BUILD_ID ?? 'unbundled';

  constructor(private readonly folder = cacheFolder()) {}

  key(stage: string, ...inputs: unknown[]): string {
    const hash = createHash('sha256').update(JSON.stringify(inputs)).digest('hex').slice(0, 32);
    return join(hash[0], `${stage}-${hash}.cache`);
  }

  get(key: string): unknown {
    try {
      const bytes = fs.readFileSync(join(this.folder, key));
      const body = bytes.subarray(0, -CHECKSUM_BYTES);
      return bytes.readUInt32LE(body.length) === crc32(body) ? deserialize(body) : undefined;
    } catch {
      return undefined;
    }
  }

  set(key: string, value: unknown): boolean {
    const path = join(this.folder, key);
    const body = serialize(value);
    const checksum = Buffer.alloc(CHECKSUM_BYTES);
    checksum.writeUInt32LE(crc32(body));
    // A full or read-only disk costs time, never a result.
    return succeeds(() => {
      fs.mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
      replaceFile(path, Buffer.concat([body, checksum]), false);
    });
  }

  /** At most once a day, removes the entries that were used longest ago until the rest fit. */
  trim(maxBytes = MAX_BYTES): void {
    succeeds(() => {
      const marker = join(this.folder, 'last-trimmed');
      if (Date.now() - (fs.statSync(marker, { throwIfNoEntry: false })?.mtimeMs ?? 0) < TRIM_EVERY_MS) return;
      fs.writeFileSync(marker, '');
      const named = (folder: string, pattern: RegExp): string[] =>
        fs.readdirSync(folder).flatMap((name) => (pattern.test(name) ? [join(folder, name)] : []));
      const entries = named(this.folder, SHARD)
        .flatMap((shard) => named(shard, ENTRY))
        .map((path) => ({ path, status: fs.statSync(path) }))
        .sort((a, b) => b.status.atimeMs - a.status.atimeMs);
      let keptBytes = 0;
      for (const { path, status } of entries) if ((keptBytes += status.size) > maxBytes) fs.unlinkSync(path);
    });
  }
}

function cacheFolder(): string {
  const { INTONA_CACHE_DIR, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  if (INTONA_CACHE_DIR) return resolve(INTONA_CACHE_DIR);
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Caches', 'intona');
  return join(
    (process.platform === 'win32' ? LOCALAPPDATA : XDG_CACHE_HOME) || join(homedir(), '.cache'),
    'intona',
  );
}

function succeeds(action: () => void): boolean {
  try {
    action();
    return true;
  } catch {
    // Another process got there first, or the folder is read-only.
    return false;
  }
}
