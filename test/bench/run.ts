// `npm run bench [WORD...]` runs the *.bench.ts files whose names hold a WORD, or all but scale.bench.ts.
// `npm run bench scale:Grids` runs only that file's benchmarks whose titles hold "Grids".
import { readdirSync } from 'node:fs';
import { CORPORA } from '../support/corpora';
import { Unavailable } from './measure';

const wanted = process.argv.slice(2).map((word) => word.split(':'));
const isWanted = (name: string, title?: string) =>
  wanted.length === 0
    ? name !== 'scale.bench.ts'
    : wanted.some(([word, part = '']) => name.includes(word) && (title ?? part).includes(part));
const names = readdirSync(import.meta.dirname)
  .filter((name) => name.endsWith('.bench.ts'))
  .filter((name) => isWanted(name));

if (!CORPORA) console.log('INTONA_CORPORA is not set, so the benchmarks on real speech are left out.');
for (const name of names) {
  // Each exported function is one benchmark.
  for (const [title, benchmark] of Object.entries(await import(`./${name}`))) {
    if (!isWanted(name, title)) continue;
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
