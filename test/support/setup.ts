import fc from 'fast-check';

fc.configureGlobal({ seed: 20270103, numRuns: 100 });
