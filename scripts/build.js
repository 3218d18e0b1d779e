// Bundles everything that ships into dist/. Users install no dependencies.
import { copyFileSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { build } from 'esbuild';
import { bundleCore } from './bundle-core.js';
import { writeNotices } from './notices.js';
import { writeReadmePages } from './readme-pages.js';
import { WORD_LISTS } from './word-lists.js';

const common = {
  bundle: true,
  // Profiles need the functions' names.
  minify: !process.env.INTONA_DEBUG,
  metafile: true,
  logLevel: 'warning',
  legalComments: 'none',
};
const pages = readdirSync('client/webview').filter((name) => name !== 'shared');

rmSync('dist', { recursive: true, force: true });
mkdirSync('dist');
const results = await Promise.all([
  bundleCore(common),
  build({
    ...common,
    entryPoints: ['client/src/extension.ts'],
    outfile: 'dist/extension.cjs',
    platform: 'node',
    target: 'node20',
    external: ['vscode'],
    // The CommonJS build of jsonc-parser hides its imports from a bundler.
    mainFields: ['module', 'main'],
  }),
  build({
    ...common,
    entryPoints: Object.fromEntries(pages.map((name) => [name, `client/webview/${name}/main.ts`])),
    outdir: 'dist/webview',
    format: 'iife',
  }),
]);
copyFileSync('node_modules/web-tree-sitter/web-tree-sitter.wasm', 'dist/web-tree-sitter.wasm');
writeReadmePages();
writeNotices(
  [
    ...WORD_LISTS.map(({ dictionary }) => dictionary),
    ...results.flat().flatMap((result) => Object.keys(result.metafile.inputs)),
  ],
  'dist/THIRD-PARTY-NOTICES.txt',
);
