// The requests that need the recording. They load together, with the first of them.
export { correctPitch } from './correct-pitch';
export { timelinePitch, timelinePitchPanel } from './pitch';
export { recordingOf, soundOf, tileOf } from './sound';
