// Recordings with laryngograph F0, and the usual scores against them.
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { groupBy } from '../../server/src/base/collections';
import { firstWhere } from '../../server/src/base/numbers';
import { corpusPath } from './corpora';

const GROSS_ERROR = 0.2;
const NEAR_SEC = 0.01;

export function readF0Table(path: string) {
  const rows = readFileSync(path, 'utf8').trim().split('\n').slice(1);
  return rows.map((row) => row.split('\t').map(Number)).map(([time, hz]) => ({ time, hz }));
}

/** By speaker. */
export function referenceRecordings() {
  const recordings = ['fda', 'keele'].flatMap((set) =>
    readdirSync(corpusPath('pitch', set))
      .filter((name) => name.endsWith('.flac'))
      .map((name) => ({
        speaker: `${set} ${name.slice(0, 2)}`,
        path: corpusPath('pitch', set, name),
        reference: readF0Table(corpusPath('pitch', set, name.replace('.flac', '.f0.tsv'))),
      })),
  );
  return groupBy(recordings, ({ speaker }) => speaker);
}

/** The speakers on whom no setting was chosen. */
export const unseenRecordings = () =>
  ['keele f2', 'keele m2'].flatMap((speaker) => referenceRecordings().get(speaker));

/** Interpolates inside a smooth voiced stretch, and elsewhere takes the nearest frame. */
function hzAt(track: ReturnType<typeof readF0Table>, time: number) {
  const next = firstWhere(track.length, (frame) => track[frame].time >= time);
  const [left, right] = track
    .slice(Math.max(0, next - 1), next + 1)
    .filter((frame) => Math.abs(frame.time - time) <= NEAR_SEC);
  if (!right) return left?.hz ?? 0;
  const share = (time - left.time) / (right.time - left.time);
  if (Math.abs(right.hz / left.hz - 1) <= GROSS_ERROR) return left.hz + (right.hz - left.hz) * share;
  return share <= 0.5 ? left.hz : right.hz;
}

/** Percentages of reference frames: with the wrong voicing, with an F0 more than 20% off, and with either. */
export function scorePitch(
  recordings: { path: string; reference: ReturnType<typeof readF0Table> }[],
  folder: string,
) {
  const pairs = recordings.flatMap(({ path, reference }) => {
    const track = readF0Table(join(folder, `${basename(path, '.flac')}.f0.tsv`));
    return reference.map(({ time, hz }) => [hz, hzAt(track, time)]);
  });
  const percent = (isError: (pair: number[]) => boolean) =>
    (100 * pairs.filter(isError).length) / pairs.length;
  const voicing = percent(([expected, hz]) => expected > 0 !== hz > 0);
  const gross = percent(
    ([expected, hz]) => expected > 0 && hz > 0 && Math.abs(hz / expected - 1) > GROSS_ERROR,
  );
  return { voicing, gross, frame: voicing + gross };
}
