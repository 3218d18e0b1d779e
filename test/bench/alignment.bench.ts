import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { mean } from '../../server/src/base/numbers';
import { corpusPath } from '../support/corpora';
import { hitsAmong, plantMovedBoundaries } from '../support/moved-boundaries';
import { INTONA, measure, percent, report, scratch } from './measure';

const cache = scratch();
const flagsOf = (...args: string[]) =>
  JSON.parse(
    measure([...INTONA, 'check', '--format', 'json', ...args], { env: { INTONA_CACHE_DIR: cache } }).stdout,
  ).findings.filter(({ rule }) => rule === 'suspect-alignment');

export function movedBoundaries() {
  for (const [what, seeds, options] of [
    ['60 ms', [11, 12, 13], {}],
    ['40 ms', [11], { shiftSec: 0.04 }],
    ['150 ms', [11], { shiftSec: 0.15 }],
    ['60 ms, no audio', [11], { withAudio: false }],
  ] as const) {
    const rows = seeds.map((seed) => {
      const folder = scratch();
      const moves = plantMovedBoundaries(corpusPath('english-read'), folder, { seed, ...options });
      const flags = flagsOf(folder, '--suspects', `${moves.length}`);
      const hits = hitsAmong(flags, moves);
      const errors = hits.map(({ finding, move }) => Math.abs(finding.suggested - move.trueTime));
      const shown = hits.filter(({ finding }) => finding.severity !== 'hint');
      return [
        hits.length / moves.length,
        mean(errors.map((sec) => Number(sec < 0.021))),
        shown.length / moves.length,
      ];
    });
    const figures = rows.map((row) => row.map(percent).join(' ')).join(', ');
    report(`${what}: top k, of those mended to 20 ms, shown by default`, figures);
  }
}

export function untouchedCorpora() {
  const filesOf = (flags) => new Set(flags.map(({ file }) => file)).size;
  for (const name of ['english-read', 'mandarin-50', 'mandarin-tones', 'mandarin-misaligned']) {
    const flags = flagsOf(corpusPath(name));
    const total = readdirSync(corpusPath(name), { recursive: true }).filter((file) =>
      file.endsWith('.TextGrid'),
    ).length;
    report(name, `${flags.length} flags, in ${filesOf(flags)} of ${total} files`);
  }
  const mixed = flagsOf(corpusPath('mandarin-tones'), corpusPath('mandarin-misaligned'));
  const faulty = mixed.filter(({ file }) => file.includes(join('mandarin-misaligned', 'BAC')));
  report(
    'The last two together',
    `${mixed.length} flags; ${faulty.length} in ${filesOf(faulty)} misaligned files`,
  );
}
