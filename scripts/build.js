// Bundles everything that ships into dist/. Users install no dependencies.
import { createHash } from 'node:crypto';
import { chmodSync, copyFileSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { build } from 'esbuild';
import { writeNotices } from './notices.js';
import { JIEBA_DICTIONARY } from './word-classes.js';

const common = { bundle: true, minify: true, metafile: true, logLevel: 'warning', legalComments: 'none' };
const present = (entries) =>
  Object.fromEntries(Object.entries(entries).filter(([, path]) => existsSync(path)));
const webviews = readdirSync('client/webview').map((name) => [name, `client/webview/${name}/main.ts`]);

/** Cached models are keyed by this, so that no build uses another's. */
function buildId() {
  const sources = readdirSync('server/src', { recursive: true }).filter((path) => path.endsWith('.ts'));
  const hash = createHash('sha256');
  for (const path of sources.sort()) hash.update(readFileSync(`server/src/${path}`));
  return hash.digest('hex').slice(0, 16);
}

rmSync('dist', { recursive: true, force: true });
const results = await Promise.all([
  // Split at each dynamic import, so that a command loads only what it runs.
  build({
    ...common,
    entryPoints: present({
      cli: 'server/src/cli/main.ts',
      server: 'server/src/lsp/main.ts',
      worker: 'server/src/worker/main.ts',
    }),
    outdir: 'dist',
    platform: 'node',
    target: 'node20',
    format: 'esm',
    splitting: true,
    define: { 'process.env.INTONA_BUILD_ID': JSON.stringify(buildId()) },
    mainFields: ['module', 'main'],
    external: ['@wasm-audio-decoders/opus-ml'],
    banner: {
      js: "import{createRequire as $require}from'node:module';const require=$require(import.meta.url);",
    },
  }),
  build({
    ...common,
    entryPoints: present({ extension: 'client/src/extension.ts' }),
    outdir: 'dist',
    outExtension: { '.js': '.cjs' },
    platform: 'node',
    target: 'node20',
    external: ['vscode'],
  }),
  build({
    ...common,
    entryPoints: present(Object.fromEntries(webviews)),
    outdir: 'dist/webview',
    format: 'iife',
  }),
]);
if (existsSync('dist/cli.js')) chmodSync('dist/cli.js', 0o755);
copyFileSync('node_modules/web-tree-sitter/web-tree-sitter.wasm', 'dist/web-tree-sitter.wasm');
writeNotices(
  [JIEBA_DICTIONARY, ...results.flatMap((result) => Object.keys(result.metafile.inputs))],
  'dist/THIRD-PARTY-NOTICES.txt',
);
