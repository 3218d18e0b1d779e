export { gridIndex } from './grid-index';
export { hitOf } from './hits';
export { needsSound } from './matcher';
export { planReplacement, replacementEdits, undoReplacement, writeReplacement } from './replace';
export { countResults, listResults, type Results, summarise } from './results';
export { sampleErrorRate } from './sample';
export { search } from './search';
