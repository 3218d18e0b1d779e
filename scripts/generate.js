// Writes the generated sources: the word lists, each WASM kernel as a TypeScript module, and the melody parser.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { WORD_LISTS } from './word-lists.js';

const KERNELS = 'server/src/kernels';
const GRAMMAR = 'server/src/melody/notation';

const filesIn = (folder, ending) =>
  existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith(ending)) : [];
const isStale = (target, sources) =>
  !existsSync(target) || sources.some((source) => statSync(source).mtimeMs > statSync(target).mtimeMs);

const writeText = (target, text) =>
  writeFileSync(target, `export default ${JSON.stringify(text)} as string;\n`);

async function compileKernel(source, target) {
  const { default: asc } = await import('assemblyscript/asc');
  const flags = ['-O3', '--runtime', 'stub', '--noAssert', '--enable', 'simd'];
  const { error, stderr } = await asc.main([source, '-o', 'kernel.wasm', ...flags], {
    writeFile: (_name, bytes) => writeText(target, Buffer.from(bytes).toString('base64')),
  });
  if (error) throw new Error(`${source}\n${stderr}`);
}

for (const { home, dictionary, lines } of WORD_LISTS) {
  const folder = `server/src/${home}/generated`;
  mkdirSync(folder, { recursive: true });
  if (isStale(`${folder}/words.ts`, [dictionary, 'scripts/word-lists.js']))
    writeText(`${folder}/words.ts`, lines().join('\n'));
}

mkdirSync(`${KERNELS}/generated`, { recursive: true });
const shared = filesIn(`${KERNELS}/assembly/shared`, '.ts').map(
  (name) => `${KERNELS}/assembly/shared/${name}`,
);
for (const name of filesIn(`${KERNELS}/assembly`, '.ts')) {
  const [source, target] = [`${KERNELS}/assembly/${name}`, `${KERNELS}/generated/${name}`];
  if (isStale(target, [source, ...shared])) await compileKernel(source, target);
}

const grammars = filesIn(GRAMMAR, '.langium').map((name) => `${GRAMMAR}/${name}`);
if (grammars.length > 0 && isStale(`${GRAMMAR}/generated/grammar.ts`, grammars)) {
  const cli = 'node_modules/langium-cli/bin/langium.js';
  execFileSync(process.execPath, [cli, 'generate', '--file', `${GRAMMAR}/langium-config.json`], {
    stdio: ['ignore', 'ignore', 'inherit'],
  });
}
