import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs/promises';
import { dirname } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { UserError } from '../base/errors';

/** Writes a text that may not fit in memory. After a failure or a cancellation, the old file is still there. */
export async function streamToFile(
  path: string,
  head: string,
  chunks: AsyncIterable<Uint8Array>,
): Promise<void> {
  async function* text(): AsyncGenerator<string | Uint8Array> {
    yield head;
    yield* chunks;
  }
  let partial: string | undefined;
  try {
    const old = await fs.stat(path).catch(() => undefined);
    // A rename would replace a device such as /dev/stdout, a link, or a read-only file.
    if (old && !old.isFile()) return await fs.writeFile(path, text());
    const target = old ? await fs.realpath(path) : path;
    if (old) await fs.access(target, fs.constants.W_OK);
    else await fs.mkdir(dirname(target), { recursive: true });
    partial = `${target}.${randomUUID().slice(0, 8)}.partial`;
    await fs.writeFile(partial, text(), { mode: old?.mode });
    await fs.rename(partial, target);
  } catch (error) {
    if (partial) await fs.rm(partial, { force: true }).catch(() => undefined);
    const cause = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
    throw cause ? new UserError(`${path} cannot be written: ${cause}`) : error;
  }
}
