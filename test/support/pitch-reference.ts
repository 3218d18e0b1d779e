// Recordings with laryngograph F0, and the usual scores against them.
import { readdirSync, readFileSync } from 'node:fs';
import { groupBy } from '../../server/src/base/collections';
import { clamp } from '../../server/src/base/numbers';
import { FRAME_STEP_SEC, frameTime } from '../../server/src/signal/acoustics';
import { corpusPath } from './corpora';

const GROSS_ERROR = 0.2;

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

export const nearestFrame = (time: number, frameCount: number) =>
  clamp(Math.round((time - frameTime(0)) / FRAME_STEP_SEC), 0, frameCount - 1);

/** A wrong voicing decision, or an F0 more than 20% off. Unvoiced is 0 or NaN. */
export const isFrameError = (referenceHz: number, hz: number) =>
  referenceHz > 0 ? !(Math.abs(hz / referenceHz - 1) <= GROSS_ERROR) : hz > 0;
