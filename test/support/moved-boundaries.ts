import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Random } from '../../server/src/base/random';
import { readGridFile } from '../../server/src/textgrid/file';
import { writeGrid } from '../../server/src/textgrid/write';

const SHORTEST_REST_SEC = 0.01;

/** Copies the `phones` tiers of a folder, with 1% of their boundaries moved. Gives the moves, by grid name. */
export function plantMovedBoundaries(
  from: string,
  to: string,
  { seed = 1, shiftSec = 0.06, withAudio = true } = {},
) {
  const random = new Random(seed);
  const names = readdirSync(from).filter((name) => name.endsWith('.TextGrid'));
  const grids = names.map((name) => readGridFile(readFileSync(join(from, name))).grid);
  const tiers = grids
    .map((grid) => grid.tiers.find((tier) => tier.name === 'phones'))
    .map(({ kind, name, start, end, labels, starts, ends }) => ({
      kind,
      name,
      start,
      end,
      labels,
      starts: Array.from(starts),
      ends: Array.from(ends),
    }));
  const boundaries = tiers.flatMap((tier, file) => tier.labels.slice(1).map((_, item) => ({ file, item })));
  const moves: { name: string; time: number; trueTime: number }[] = [];
  for (const { file, item } of random.shuffle(boundaries)) {
    if (moves.length >= boundaries.length / 100) break;
    const { starts, ends } = tiers[file];
    const time = Number((ends[item] + random.pick([-shiftSec, shiftSec])).toFixed(6));
    if (time < starts[item] + SHORTEST_REST_SEC || time > ends[item + 1] - SHORTEST_REST_SEC) continue;
    moves.push({ name: names[file], time, trueTime: ends[item] });
    ends[item] = starts[item + 1] = time;
  }
  mkdirSync(to, { recursive: true });
  names.forEach((name, file) => {
    const { start, end } = grids[file];
    writeFileSync(join(to, name), writeGrid({ start, end, tiers: [tiers[file]] }, 'long'));
    const audio = name.replace('.TextGrid', '.flac');
    if (withAudio) symlinkSync(join(from, audio), join(to, audio));
  });
  return moves;
}

/** The findings that are at a moved boundary, each with its move. */
export function hitsAmong(findings, moves: ReturnType<typeof plantMovedBoundaries>) {
  return findings.flatMap((finding) => {
    const move = moves.find(
      ({ name, time }) => finding.file.endsWith(name) && Math.abs(finding.start - time) < 1e-4,
    );
    return move && finding.start === finding.end ? [{ finding, move }] : [];
  });
}
