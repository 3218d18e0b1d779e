import { formatMs } from '../../base/units';
import { type AudioContext, defineRule } from '../rule';

/** Aligners round to their frame step, and MP3 pads both ends; neither is worth a word. */
export const LENGTH_TOLERANCE_SEC = 0.08;

export const audioLengthMismatch = defineRule<AudioContext>({
  id: 'audio-length-mismatch',
  severity: 'warning',
  why: 'A grid that is longer than its recording may belong to another recording, or to one that was cut or resampled. A grid that ends early is only `info`, since people also annotate excerpts.',
  *check({ grid, audio }) {
    const surplusSec = grid.end - audio.durationSec;
    if (audio.damage || !(Math.abs(surplusSec) > LENGTH_TOLERANCE_SEC)) return;
    if (surplusSec < 0 && grid.form === 'foreign') return;
    const recording = `the recording, which lasts ${Number(audio.durationSec.toFixed(3))} s`;
    yield {
      span: grid.endTimeSpan,
      severity: surplusSec > 0 ? 'warning' : 'info',
      message: `The grid ends ${formatMs(Math.abs(surplusSec))} ${surplusSec > 0 ? 'after' : 'before'} ${recording}`,
    };
  },
});
