export { alignCorpus, type CorpusAlignment } from './align';
export type { FileAlignment } from './job';
export { alignTranscripts, writeCopy, writeInPlace } from './write';
