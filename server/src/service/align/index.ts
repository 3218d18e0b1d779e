export { alignCorpus, shiftsOf } from './align';
export type { FileAlignment } from './alignment';
export { draftChanges, movingChanges } from './changes';
