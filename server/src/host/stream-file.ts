import { getSystemErrorMap } from 'node:util';
import { UserError } from '../base/errors';
import { replaceFileFrom } from './replace-file';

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
  try {
    await replaceFileFrom(path, text());
  } catch (error) {
    const cause = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
    throw cause ? new UserError(`${path} cannot be written: ${cause}`) : error;
  }
}
