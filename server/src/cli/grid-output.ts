import { resolve } from 'node:path';
import { UserError } from '../base/errors';
import type { Corpus } from '../corpus/corpus';
import { kindOf } from '../corpus/file-kinds';
import { isBinary } from '../textgrid/binary-reader';
import { decodeText } from '../textgrid/encoding';

/** Writes a grid to `out`, atomically, or else to standard output. A terminal gets text whatever the encoding. */
export function writeGridOutput(corpus: Corpus, bytes: Uint8Array, out: string | undefined, encoding?: string): void {
  if (out !== undefined) {
    const kind = kindOf(out);
    if (kind && kind !== 'grid') throw new UserError(`${out} is not the name of a grid. Name another file.`);
    corpus.workspace.write(resolve(out), bytes);
  } else if (!process.stdout.isTTY) {
    process.stdout.write(bytes);
  } else if (isBinary(bytes)) {
    throw new UserError('A binary grid cannot be shown in a terminal: name a file with --out.');
  } else {
    process.stdout.write(decodeText(bytes, encoding).text.replace(/[^\P{Cc}\t\r\n]/gu, '\ufffd'));
  }
}

export function isSameFile({ workspace }: Corpus, a: string, b: string): boolean {
  const [first, second] = [resolve(a), resolve(b)];
  return !!workspace.stat(first) && !!workspace.stat(second) && workspace.realPath(first) === workspace.realPath(second);
}
