import { quantile } from '../base/numbers';
import type { TimeRange } from '../base/units';
import { type Acoustics, FRAME_STEP_SEC, frameTime } from './acoustics';

/** The quantiles of frame energy that stand for the background and for loud speech. */
const LEVELS = { background: 0.05, speech: 0.95 };
/** Silence lies this far below loud speech or, in noise, within this share of the way up from the background. */
const THRESHOLD = { belowSpeechDb: 30, aboveBackground: 0.3 };
/** With less contrast than this, a recording is all sound or all noise. */
const LEAST_CONTRAST_DB = 10;
/** A shorter sound between silences is a click. */
const SHORTEST_SOUND_FRAMES = 6;

/** The stretches without speech that last at least `shortestSec`, and any at the recording's two ends. */
export function findSilences({ energyDb, info }: Acoustics, shortestSec: number): TimeRange[] {
  const [background, speech] = [quantile(energyDb, LEVELS.background), quantile(energyDb, LEVELS.speech)];
  if (!(speech - background >= LEAST_CONTRAST_DB)) return [];
  const thresholdDb = Math.max(
    speech - THRESHOLD.belowSpeechDb,
    background + THRESHOLD.aboveBackground * (speech - background),
  );
  const edgeOf = (frame: number): number => Number((frameTime(frame) - FRAME_STEP_SEC / 2).toFixed(4));
  const silences: TimeRange[] = [];
  let soundEnd = 0;
  for (let frame = 0; frame < energyDb.length; frame++) {
    const from = frame;
    while (energyDb[frame] > thresholdDb) frame++;
    if (frame - from < SHORTEST_SOUND_FRAMES) continue;
    const isPause = soundEnd === 0 ? from > 0 : (from - soundEnd) * FRAME_STEP_SEC >= shortestSec;
    if (isPause) silences.push({ start: soundEnd && edgeOf(soundEnd), end: edgeOf(from) });
    soundEnd = frame;
  }
  if (soundEnd < energyDb.length)
    silences.push({ start: soundEnd && edgeOf(soundEnd), end: info.durationSec });
  return silences;
}
