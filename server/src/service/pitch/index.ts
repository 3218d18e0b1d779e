export type { PitchForm, PitchOutcome } from './tasks/write-pitch';
export { trackFiles } from './track-files';
