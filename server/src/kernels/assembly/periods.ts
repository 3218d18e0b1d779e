// The inner loops of Intona's F0 tracker. signal/pitch/periods.ts lays out the memory and calls them.
export { readPath, search, setCosts } from './shared/period-path';
export { clearLag, findPeaks } from './shared/period-peaks';
export { correlateBlocks, prepare } from './shared/period-signal';
