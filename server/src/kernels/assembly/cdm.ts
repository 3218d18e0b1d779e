// The hot loops of the context-dependent models. models/cdm/engine.ts lays out the memory and calls them.
export { buildPitchStreams, buildSpectrum } from './shared/cdm-frames';
export { accumulateFrames, scoreFrames, scoreTriples } from './shared/cdm-densities';
export { accumulatePosteriors, backward, forward, scoreChain, viterbi } from './shared/cdm-chains';
export { fillBuckets, scoreQuestions, sumRows } from './shared/cdm-splits';
