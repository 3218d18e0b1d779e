// Bundles everything that ships into dist/. Users install no dependencies.
import { chmodSync, existsSync, readdirSync, rmSync } from 'node:fs';
import { build } from 'esbuild';
import { writeNotices } from './notices.js';

const common = { bundle: true, minify: true, metafile: true, logLevel: 'warning', legalComments: 'none' };
const present = (entries) =>
  Object.fromEntries(Object.entries(entries).filter(([, path]) => existsSync(path)));
const webviews = readdirSync('client/webview').map((name) => [name, `client/webview/${name}/main.ts`]);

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
writeNotices(
  results.flatMap((result) => Object.keys(result.metafile.inputs)),
  'dist/THIRD-PARTY-NOTICES.txt',
);
