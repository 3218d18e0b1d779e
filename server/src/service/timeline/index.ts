export { correctPitch, octaveErrorsOf } from './correct-pitch';
export {
  flagsOf,
  labelSpan,
  tierChanges,
  timelineGrid,
  timelineGridAround,
  timeOfText,
  vocabularyOf,
  wholeGrid,
} from './grid';
export { timelinePitch, timelinePitchPanel } from './pitch';
export { editsFromPraat } from './praat';
export { recordingOf, soundOf, tileOf } from './sound';
