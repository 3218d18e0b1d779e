import type { Config } from '../../base/config';
import { UserError } from '../../base/errors';
import type { Waveform } from '../waveform';
import type { PitchEvidence, SearchRange } from './evidence';
import { kaldiVoicing, trackAsKaldi } from './kaldi';
import { trackPeriods } from './periods';
import { keepVoiced } from './voicing';

interface Tracker {
  /** Tracks one segment. The result lasts until the next call. */
  track(waveform: Waveform, frameCount: number): PitchEvidence;
  /** Each frame's F0, or NaN where it is unvoiced, from the evidence of the whole recording. */
  keepVoiced(evidence: PitchEvidence): Float32Array;
}

const OWN_RANGE: SearchRange = { minHz: 50, maxHz: 1100 };
const KALDI_RANGE: SearchRange = { minHz: 50, maxHz: 400 };

/** A voicing threshold selects Kaldi's tracker, to which its probability of voicing was fitted. */
export function chooseTracker(options: Config['pitch'] = {}): Tracker {
  const { voicingThreshold } = options;
  const defaults = voicingThreshold === undefined ? OWN_RANGE : KALDI_RANGE;
  const { minHz = defaults.minHz, maxHz = defaults.maxHz } = options;
  if (maxHz < 1.1 * minHz) {
    throw new UserError(
      `The F0 range from ${minHz} to ${maxHz} Hz is too narrow. Check pitch.minHz and pitch.maxHz.`,
    );
  }
  if (voicingThreshold === undefined) {
    const findsRange = !(options.minHz && options.maxHz);
    return {
      track: (waveform, frameCount) => trackPeriods(waveform, frameCount, { minHz, maxHz }, findsRange),
      keepVoiced,
    };
  }
  return {
    track: (waveform, frameCount) => trackAsKaldi(waveform, frameCount, { minHz, maxHz }),
    keepVoiced: ({ hz, correlation }) =>
      hz.map((own, frame) => (kaldiVoicing(correlation[frame]) > voicingThreshold ? own : NaN)),
  };
}
