export { alignCorpus, type FileAlignment, shiftsOf } from './align';
export { draftChanges, movingChanges } from './changes';
