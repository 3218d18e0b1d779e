export { alignCorpus, type CorpusAlignment } from './align';
export type { FileAlignment } from './job';
export { alignTranscripts, writeAlignments } from './write';
