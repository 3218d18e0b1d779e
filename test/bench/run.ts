// `npm run bench [WORD...]` runs the *.bench.ts files whose names hold a WORD, or all of them.
import { readdirSync } from 'node:fs';
import { CORPORA } from '../support/corpora';
import { Unavailable } from './measure';

const words = process.argv.slice(2);
const names = readdirSync(import.meta.dirname)
  .filter((name) => name.endsWith('.bench.ts'))
  .filter((name) => words.length === 0 || words.some((word) => name.includes(word)));

if (!CORPORA) console.log('INTONA_CORPORA is not set, so the benchmarks on real speech are left out.');
for (const name of names) {
  // Each exported function is one benchmark.
  for (const [title, benchmark] of Object.entries(await import(`./${name}`))) {
    console.log(`${name.replace('.bench.ts', '')}: ${title}`);
    try {
      await benchmark();
    } catch (error) {
      const isLeftOut = error instanceof Unavailable || error.message.startsWith('INTONA_CORPORA');
      console.log(`  ${isLeftOut ? 'left out' : 'FAILED'}: ${error.message}`);
      if (!isLeftOut) process.exitCode = 1;
    }
  }
}
