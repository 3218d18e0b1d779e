import { basename } from 'node:path';
import { LRUCache } from 'lru-cache';
import { toBase64 } from '../../base/base64';
import { Cancellation } from '../../base/cancel';
import { messageOf, UserError } from '../../base/errors';
import type { Corpus } from '../../corpus/corpus';
import { isAudioGuessed } from '../../corpus/entry';
import { kindOf, stemOf } from '../../corpus/file-kinds';
import { clockCue } from '../../corpus/sound';
import { requireOwnRecording } from '../../corpus/takes';
import {
  FINEST_OVERVIEW_COLUMN_SEC,
  type SoundQuery,
  type Tile,
  type TileQuery,
} from '../../protocol/timeline';
import type { AudioInfo, ClockCue } from '../../signal/acoustics';
import { readAudioInfo, readSamples } from '../../signal/audio';
import { columnPeaks, mergePeaks } from '../../signal/peaks';
import { DB_PER_LEVEL, spectrogram, WINDOW_SEC } from '../../signal/spectrogram';
import { encodeWav } from '../../signal/wav';
import { tasks } from './tasks';

/** The most that one request reads on this thread. The player and the timeline ask for much less. */
const LONGEST_READ_SEC = 80;
const MOST_COLUMNS = 4096;

const overviewsOf = (): LRUCache<string, Promise<Int16Array>> => new LRUCache({ max: 16 });

interface Recording extends AudioInfo {
  readonly path: string;
}

/** Throws a UserError that says why a grid has no sound. */
export async function recordingOf(corpus: Corpus, path: string): Promise<Recording> {
  const { audioPath, clock } = audioOf(corpus, path);
  const reading = corpus.workspace.open(audioPath, async (source) => {
    const info = await readAudioInfo(source, clock);
    const entry = corpus.entry(path);
    if (kindOf(path) !== 'audio' && isAudioGuessed(entry))
      requireOwnRecording(entry, info.durationSec, corpus.annotation(path).grid.end);
    return info;
  });
  return { ...(await naming(audioPath, reading)), path: audioPath };
}

/** A stretch of a grid's recording as a WAV file. It ends early where the recording does. */
export async function soundOf(corpus: Corpus, path: string, query: SoundQuery): Promise<Uint8Array> {
  if (isAudioGuessed(corpus.entry(path))) await recordingOf(corpus, path);
  const { samples, sampleRate } = await read(corpus, path, query);
  if (samples.length === 0) throw new UserError(`The recording has no sound at ${query.start.toFixed(3)} s.`);
  return encodeWav(samples, sampleRate);
}

/** The waveform of a stretch and, where it is short enough, its spectrogram. */
export async function tileOf(corpus: Corpus, path: string, query: TileQuery): Promise<Tile> {
  const { start, end, columns: count, channel } = query;
  if (!(count >= 1 && count <= MOST_COLUMNS)) throw new UserError(`A tile has 1 to ${MOST_COLUMNS} columns.`);
  const columnSec = (end - start) / count;
  if (columnSec >= FINEST_OVERVIEW_COLUMN_SEC) {
    const samplesPerColumn = columnSec / FINEST_OVERVIEW_COLUMN_SEC;
    const columns = { firstSample: start / FINEST_OVERVIEW_COLUMN_SEC, samplesPerColumn, count };
    return { peaks: toBase64(mergePeaks(await overviewOf(corpus, path, channel), columns)) };
  }

  const from = Math.max(0, start - WINDOW_SEC);
  const { samples, sampleRate } = await read(corpus, path, { start: from, end: end + WINDOW_SEC, channel });
  const firstSample = start * sampleRate - Math.round(from * sampleRate);
  const columns = { firstSample, samplesPerColumn: columnSec * sampleRate, count };
  const peaks = toBase64(columnPeaks(samples, columns));
  if (!query.withSpectrogram) return { peaks };
  const { levels, rows, topHz } = spectrogram(samples, sampleRate, columns);
  return { peaks, spectrogram: { levels: toBase64(levels), rows, topHz, dbPerLevel: DB_PER_LEVEL } };
}

function audioOf(corpus: Corpus, path: string): { audioPath: string; clock?: ClockCue } {
  const { audioPath, config } = corpus.entry(path);
  const gridEndSec = (): number => (kindOf(path) === 'audio' ? 0 : corpus.annotation(path).grid.end);
  if (audioPath) return { audioPath, clock: clockCue(audioPath, config, gridEndSec) };
  throw new UserError(`No recording such as ${stemOf(path)}.wav is beside the grid or in a parallel folder.`);
}

function read(corpus: Corpus, path: string, query: SoundQuery): ReturnType<typeof readSamples> {
  if (!(query.end - query.start <= LONGEST_READ_SEC)) {
    throw new UserError(`At most ${LONGEST_READ_SEC} s of sound are read at a time.`);
  }
  const { audioPath, clock } = audioOf(corpus, path);
  return naming(
    audioPath,
    corpus.workspace.open(audioPath, (source) => readSamples(source, query, query.channel, clock)),
  );
}

function overviewOf(corpus: Corpus, path: string, channel?: number): Promise<Int16Array> {
  const { audioPath, clock } = audioOf(corpus, path);
  const key = corpus.cache.key(
    'peaks',
    FINEST_OVERVIEW_COLUMN_SEC,
    audioPath,
    corpus.workspace.stat(audioPath)?.stamp,
    channel,
    clock,
  );
  const overviews = corpus.queries.ask(overviewsOf, corpus);
  let peaks = overviews.get(key);
  if (!peaks) {
    peaks = naming(
      audioPath,
      corpus.jobs.run(tasks.peaks, { audioPath, channel, clock, key }, new Cancellation()),
    );
    overviews.set(key, peaks);
    peaks.catch(() => overviews.delete(key));
  }
  return peaks;
}

function naming<T>(audioPath: string, reading: Promise<T>): Promise<T> {
  return reading.catch((error: unknown) => {
    throw new UserError(`${basename(audioPath)} cannot be used: ${messageOf(error)}`);
  });
}
