// The hot loops of the context-dependent models and the aligner. models/cdm/engine.ts lays out the memory and calls them.
export { buildPitchStreams, buildSpectrum } from './shared/cdm-frames';
export { accumulateFrames, raiseScores, scoreFrames, scoreTriples } from './shared/cdm-densities';
export { accumulatePosteriors, backward, forward, scoreChain, viterbi } from './shared/cdm-chains';
export { fillBuckets, scoreQuestions, sumRows } from './shared/cdm-splits';
export { measureCues } from './shared/aligner-cues';
export { search, startSearch, totalOf } from './shared/aligner-search';
