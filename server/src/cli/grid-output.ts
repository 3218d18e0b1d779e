import { UserError } from '../base/errors';
import type { Corpus } from '../corpus/corpus';
import type { Difference } from '../protocol/compare';
import { isBinary } from '../textgrid/binary-reader';
import { describeTime } from '../textgrid/compare/describe';
import { decodeText } from '../textgrid/encoding';
import { mention } from '../textgrid/spelling';
import { printable, send } from './output';
import { writeDerivedGrid } from './protect';

/** Writes a grid to `out`, atomically, or else to standard output. A terminal gets text whatever the encoding. */
export function writeGridOutput(
  corpus: Corpus,
  bytes: Uint8Array,
  { out, force }: { out?: string; force?: boolean },
  encoding?: string,
): void {
  if (out !== undefined) return writeDerivedGrid(corpus, out, bytes, force);
  if (process.stdout.isTTY && isBinary(bytes))
    throw new UserError('A binary grid cannot be shown in a terminal: name a file with --out.');
  void send(process.stdout.isTTY ? decodeText(bytes, encoding).text : bytes);
}

/** A line for each place, under headings for its tier and, where `fileOf` gives one, its file. */
export function placeLines<
  Place extends Pick<Difference, 'tier' | 'tierIndex' | 'start' | 'end' | 'message'>,
>(places: readonly Place[], fileOf: (place: Place) => string | undefined = () => undefined): string {
  const lines: string[] = [];
  places.forEach((place, at) => {
    const { tier, tierIndex, message } = place;
    const [file, previous] = [fileOf(place), places[at - 1]];
    const isNewFile = at === 0 || file !== fileOf(previous);
    if (isNewFile && file !== undefined) lines.push(file);
    if (isNewFile || previous.tier !== tier || previous.tierIndex !== tierIndex)
      lines.push(tier === undefined ? 'Grid' : `Tier ${mention(tier)}`);
    lines.push(`  ${describeTime(place).padEnd(19)} ${message}`);
  });
  return lines.map(printable).join('\n');
}
