import { basename } from 'node:path';
import type { Cell } from '../../base/csv';
import { orRefuse, UserError } from '../../base/errors';
import { formatMs } from '../../base/units';
import type { Annotation } from '../../corpus/annotation';
import type { Corpus } from '../../corpus/corpus';
import { clockCue } from '../../corpus/sound';
import { requireOwnRecording } from '../../corpus/takes';
import type { FrameGrid } from '../../protocol/search';
import { LENGTH_TOLERANCE_SEC } from '../../rules/audio/audio-length-mismatch';
import { readAudioInfo } from '../../signal/audio';
import type { TierData } from '../../textgrid/grid';
import { frameCount, framesOf } from './frames';

export const DURATION_COLUMNS = ['file', 'audio', 'speaker', 'frames', 'phones', 'durations'];

/** Stands for an empty label, and for time that no interval covers. */
const PAUSE = 'sil';
/** Less uncovered time than this is rounding, and goes to the interval before it. */
const SHORTEST_PAUSE_SEC = 0.03;

/** One row of the table. Without a recording, the grid's length stands in for the sound's. */
export async function durationRow(
  corpus: Corpus,
  annotation: Annotation,
  options: { frames: FrameGrid; nameOf(path: string): string; tier?: TierData },
): Promise<Cell[]> {
  const { path, audioPath, defaultSpeaker } = corpus.entry(annotation.path);
  const tier = options.tier ?? phonesOf(annotation);
  if (tier.kind === 'point') throw new UserError('a point tier has no durations');
  const { durationSec, lagSec } = await soundOf(corpus, annotation);
  const surplusSec = (tier.ends[tier.labels.length - 1] ?? 0) - lagSec - durationSec;
  if (surplusSec > LENGTH_TOLERANCE_SEC)
    throw new UserError(`its intervals go on for ${formatMs(surplusSec)} after the recording has ended`);

  const items: { start: number; label: string }[] = [];
  let coveredSec = 0;
  const pauseUntil = (sec: number): void => {
    const last = items.at(-1);
    if (sec - coveredSec >= SHORTEST_PAUSE_SEC && !(last && annotation.layout.isPause(last.label)))
      items.push({ start: coveredSec, label: PAUSE });
  };
  tier.labels.forEach((label, item) => {
    const start = tier.starts[item] - lagSec;
    if (start < coveredSec - SHORTEST_PAUSE_SEC && item > 0)
      throw new UserError(`its intervals overlap at ${tier.starts[item]} s`);
    pauseUntil(start);
    items.push({ start, label: label.trim().replace(/\s+/g, '_') || PAUSE });
    coveredSec = tier.ends[item] - lagSec;
  });
  pauseUntil(durationSec);

  const total = frameCount(durationSec, options.frames);
  const durations = framesOf(
    items.map(({ start }) => start),
    total,
    options.frames,
  );
  const speaker = annotation.speeches.length === 1 ? annotation.speeches[0].speaker : '';
  return [
    options.nameOf(path),
    audioPath && options.nameOf(audioPath),
    speaker || defaultSpeaker,
    total,
    items.map(({ label }) => label).join(' '),
    // As text, a list of numbers would be guarded against spreadsheets.
    `[${durations.join(', ')}]`,
  ];
}

function phonesOf({ grid, layout }: Annotation): TierData {
  const tiers = layout.roles.flatMap(({ phones }) => (phones === undefined ? [] : grid.tiers[phones]));
  if (tiers.length === 1) return tiers[0];
  throw new UserError(`it has ${tiers.length === 0 ? 'no tier' : 'several tiers'} of phones. Name the tier`);
}

/** The sound as training programs decode it. `lagSec` is how much later the grid has it, if that was made from an MP3 in Praat. */
async function soundOf(
  corpus: Corpus,
  { path, grid, config }: Annotation,
): Promise<{ durationSec: number; lagSec: number }> {
  const entry = corpus.entry(path);
  const { audioPath } = entry;
  if (!audioPath) return { durationSec: grid.end, lagSec: 0 };
  return corpus.workspace.open(audioPath, async (source) => {
    const { durationSec, mp3 } = await readAudioInfo(
      source,
      clockCue(audioPath, config, () => grid.end),
    );
    orRefuse(`${basename(audioPath)} cannot be used`, () =>
      requireOwnRecording(entry, durationSec, grid.end),
    );
    if (mp3?.clock !== 'praat') return { durationSec, lagSec: 0 };
    return { durationSec: (await readAudioInfo(source, 'original')).durationSec, lagSec: mp3.praatLagSec };
  });
}
