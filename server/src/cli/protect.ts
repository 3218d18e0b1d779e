// A slip of the shell after --out must not cost anybody's work.
import { createHash } from 'node:crypto';
import { closeSync, existsSync, openSync, readSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { UserError } from '../base/errors';
import { CONFIG_FILE } from '../corpus/config-file';
import type { Corpus } from '../corpus/corpus';
import { extensionOf, EXTENSIONS, kindOf, stemOf } from '../corpus/file-kinds';
import { REVIEW_FILE } from '../corpus/review-file';

/** How Praat's files, ELAN's and recordings begin, whatever their names. */
const DATA_SIGNATURE =
  /^.{0,20}oo(?:Text|Binary)File|^.{0,4}"Praat |<ANNOTATION_DOCUMENT|^(?:RIFF|RIFX|RF64|riff|FORM|fLaC|OggS|ID3|NIST_1A|caff|\.snd)|^.{0,4}ftyp/s;
const SIGNATURE_BYTES = 200;

export function isSameFile({ workspace }: Corpus, a: string, b: string): boolean {
  return existsSync(a) && existsSync(b) && workspace.realPath(resolve(a)) === workspace.realPath(resolve(b));
}

/** For an output that is no grid. `list` is the value of `--files-from`. */
export function refuseToReplaceData(corpus: Corpus, out: string, list?: string): void {
  if (!holdsSomething(out)) return;
  // Inputs of a known kind are told by their names.
  const inputs = [...corpus.roots.filter((path) => !kindOf(path)), ...(list ? [list] : [])];
  if (
    namesOf(corpus, out).some((path) => kindOf(path) || isCompanion(corpus, path)) ||
    DATA_SIGNATURE.test(firstCharacters(out)) ||
    inputs.some((input) => isSameFile(corpus, input, out))
  )
    throw refusal(out);
}

/**
 * Writes a grid that was made from the corpus's roots. It may replace one of them, or what an earlier run made of
 * them, if nobody has changed that since.
 */
export function writeDerivedGrid(corpus: Corpus, out: string, bytes: Uint8Array, isForced = false): void {
  const { workspace, cache, roots } = corpus;
  const path = resolve(out);
  const names = namesOf(corpus, out);
  if (names.some((name) => (kindOf(name) ?? 'grid') !== 'grid'))
    throw new UserError(`${out} is not the name of a grid. Name another file.`);
  const receiptFor = (content: Uint8Array): string =>
    cache.key('derived-grid', roots, path, createHash('sha256').update(content).digest('hex'));
  const isInput = roots.some((input) => isSameFile(corpus, input, out));
  if (!isInput && holdsSomething(out)) {
    if (names.some((name) => isCompanion(corpus, name))) throw refusal(out);
    const old = workspace.read(path);
    if (!isForced && Buffer.compare(old, bytes) !== 0 && !cache.get(receiptFor(old)))
      throw new UserError(`${out} exists, and would be replaced. Name another file, or add --force.`);
  }
  workspace.write(path, bytes);
  if (!isInput) cache.set(receiptFor(bytes), true);
}

/** False for a device such as /dev/stdout, and for the empty file that `mktemp` leaves. */
function holdsSomething(path: string): boolean {
  return existsSync(path) && statSync(path).isFile() && statSync(path).size > 0;
}

/** The name as it was typed, and the one that a link or the disk's letter case gives. */
function namesOf({ workspace }: Corpus, out: string): string[] {
  return existsSync(out) ? [resolve(out), workspace.realPath(resolve(out))] : [resolve(out)];
}

/** The settings, the review's decisions, prosody texts and transcripts. */
function isCompanion(corpus: Corpus, path: string): boolean {
  if ([CONFIG_FILE, REVIEW_FILE].includes(basename(path).toLowerCase())) return true;
  if (extensionOf(path) !== 'txt') return extensionOf(path) === 'lab';
  const hasRecording = EXTENSIONS.audio.some((extension) =>
    existsSync(join(dirname(path), `${stemOf(path)}.${extension}`)),
  );
  return hasRecording || corpus.companions.has(path);
}

/** Without the zero bytes of UTF-16. */
function firstCharacters(path: string): string {
  const [descriptor, bytes] = [openSync(path, 'r'), Buffer.alloc(SIGNATURE_BYTES)];
  try {
    return bytes.toString('latin1', 0, readSync(descriptor, bytes)).replaceAll('\0', '');
  } finally {
    closeSync(descriptor);
  }
}

function refusal(out: string): UserError {
  return new UserError(`${out} is a part of a corpus, and would be replaced. Name another file.`);
}
