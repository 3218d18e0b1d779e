import type { Finding } from '../../protocol/finding';
import { LENGTH_TOLERANCE_SEC } from '../../rules/audio/audio-length-mismatch';
import { unusableAudio } from '../../rules/file-faults';

/** From this chance that a phone, its time or its tone is wrong, the file is left out. A doubtful break or accent is not worth one. */
const SURE_SUSPICION = 0.9;
const HARMFUL_FLAGS = ['suspect-alignment', 'suspect-tone'];

/** These warn of how a file is stored or named, or of labels that no voice is trained on. A new rule counts as harmful. */
export const HARMLESS_WARNINGS = [
  'analysis-failed',
  'channel-setting',
  'duplicate-tier-name',
  'edge-misaligned',
  'legacy-encoding',
  'melody-',
  'mixed-normalisation',
  'rounding-noise',
  'speaker-tier-unpaired',
  'stray-whitespace',
  'tier-extent',
  'tier-name-variant',
  'tobi-',
];
/** A word without phones of its own is only `info` to a phonetician. */
export const HARMFUL_NOTES = ['mfa-unaligned-word'];

/** Whether a voice that is trained on the file would get labels that do not fit its sound, or none. */
export function harmsTraining({ rule, severity, suspicion, abstains, start, end }: Finding): boolean {
  if (suspicion !== undefined)
    return HARMFUL_FLAGS.includes(rule) && suspicion >= SURE_SUSPICION && !abstains;
  if (rule === unusableAudio.id) return start === undefined || Number(end) - start > LENGTH_TOLERANCE_SEC;
  if (severity === 'warning') return !HARMLESS_WARNINGS.some((id) => rule.startsWith(id));
  return severity === 'error' || HARMFUL_NOTES.includes(rule);
}
