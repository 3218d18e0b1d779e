import fc from 'fast-check';
import { afterAll } from 'vitest';
import { removeTempFolders } from './temp';

fc.configureGlobal({ seed: 20270103, numRuns: 100 });
afterAll(removeTempFolders);
