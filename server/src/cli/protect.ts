// A slip of the shell after --out must not cost anybody's work.
import { basename, resolve } from 'node:path';
import { UserError } from '../base/errors';
import { CONFIG_FILE } from '../corpus/config-file';
import type { Corpus } from '../corpus/corpus';
import { isPlainText, kindOf } from '../corpus/file-kinds';
import { REVIEW_FILE } from '../corpus/review-file';

export function isSameFile({ workspace }: Corpus, a: string, b: string): boolean {
  const [first, second] = [resolve(a), resolve(b)];
  return (
    !!workspace.stat(first) &&
    !!workspace.stat(second) &&
    workspace.realPath(first) === workspace.realPath(second)
  );
}

/** For an output that is no grid. `list` is the value of `--files-from`. */
export function refuseToReplaceData(corpus: Corpus, out: string, list?: string): void {
  if (corpus.workspace.stat(resolve(out))?.isFolder !== false) return;
  // Inputs of a known kind are told by their names.
  const inputs = [...corpus.roots.filter((path) => !kindOf(path)), ...(list ? [list] : [])];
  if (kindOf(out) || inputs.some((input) => isSameFile(corpus, input, out))) throw refusal(out);
  refuseToReplaceCompanion(corpus, out);
}

/** Protects the settings, the review's decisions and prosody texts. */
export function refuseToReplaceCompanion(corpus: Corpus, out: string): void {
  const path = resolve(out);
  if (!corpus.workspace.stat(path)) return;
  const isProsodyText = isPlainText(path) && corpus.deliveries.read(path);
  if (isProsodyText || [CONFIG_FILE, REVIEW_FILE].includes(basename(path))) throw refusal(out);
}

function refusal(out: string): UserError {
  return new UserError(`${out} is a part of a corpus, and would be replaced. Name another file.`);
}
