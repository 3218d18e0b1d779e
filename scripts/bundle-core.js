// Bundles the command line, the language server and the workers as one script, which starts faster than modules do.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { build } from 'esbuild';

const ENTRIES = { cli: 'cli/main', server: 'lsp/main', worker: 'worker/main' };
/** Large and seldom needed, so each is a file of its own. Our code imports only names from these. */
const LIBRARIES = [
  'vega',
  'vega-lite',
  'langium',
  'ml-kmeans',
  'ml-matrix',
  'iconv-lite',
  'pinyin-pro',
  'mpg123-decoder',
  'ogg-opus-decoder',
  '@wasm-audio-decoders/flac',
  '@wasm-audio-decoders/ogg-vorbis',
];
const fileOf = (library) => `library-${basename(library)}.js`;

/** Gives esbuild's results. */
export async function bundleCore(common) {
  const forNode = {
    ...common,
    platform: 'node',
    target: 'node20',
    mainFields: ['module', 'main'],
    supported: { 'dynamic-import': false },
    external: ['@wasm-audio-decoders/opus-ml'],
    alias: {
      // Charts are drawn as SVG, which needs no native canvas.
      'vega-canvas': './node_modules/vega-canvas/build/vega-canvas.browser.js',
      // Its ES module declares a `require` of its own, which would hide Node's from it.
      'web-tree-sitter': './node_modules/web-tree-sitter/web-tree-sitter.cjs',
    },
    plugins: [librariesApart, wordListsApart],
  };
  const loaders = Object.entries(ENTRIES).map(
    ([name, path]) => `export const ${name} = () => import('./${path}');`,
  );
  const [core, ...libraries] = await Promise.all([
    build({
      ...forNode,
      stdin: { contents: loaders.join('\n'), resolveDir: 'server/src' },
      write: false,
      format: 'cjs',
      define: { 'process.env.INTONA_BUILD_ID': JSON.stringify(buildId()), 'import.meta.url': 'bundleUrl' },
      banner: {
        js: "'use strict';const bundleUrl=require('node:url').pathToFileURL(__filename).href;",
      },
    }),
    ...LIBRARIES.map((library) =>
      build({ ...forNode, entryPoints: [library], outfile: `dist/${fileOf(library)}` }),
    ),
  ]);

  // As ASCII it is read without decoding. esbuild leaves other characters only in regular expressions.
  const escape = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  writeFileSync('dist/intona.js', core.outputFiles[0].text.replace(/[\x80-\uffff]/g, escape));
  writeFileSync('dist/package.json', '{ "type": "commonjs" }\n');
  for (const name of Object.keys(ENTRIES)) {
    // From release 22, Node can keep what it has compiled, which shortens the next start.
    const source = `#!/usr/bin/env node\nrequire('node:module').enableCompileCache?.();\nrequire('./intona.js').${name}();\n`;
    writeFileSync(`dist/${name}.js`, source, { mode: 0o755 });
  }
  return [core, ...libraries];
}

const librariesApart = {
  name: 'libraries-apart',
  setup(bundler) {
    // Every reader imports it, and only a legacy encoding needs its tables.
    bundler.onResolve({ filter: /^iconv-lite$/ }, ({ path, kind }) =>
      kind === 'entry-point' ? undefined : { path, namespace: 'on-first-use' },
    );
    bundler.onResolve({ filter: /^\.\/library-/ }, () => ({ external: true }));
    bundler.onLoad({ filter: /./, namespace: 'on-first-use' }, ({ path }) => ({
      contents: `export default new Proxy({}, { get: (_, name) => require('./${fileOf(path)}').default[name] });`,
    }));
    bundler.onResolve({ filter: /^[@\w]/ }, ({ path, kind }) =>
      kind !== 'entry-point' && LIBRARIES.includes(path)
        ? { path: `./${fileOf(path)}`, external: true }
        : undefined,
    );
  },
};

/** The judges' dictionaries would double the script. */
const wordListsApart = {
  name: 'word-lists-apart',
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\/words-\w+\.json$/ }, () => ({ external: true }));
    bundler.onLoad({ filter: /generated.words\.ts$/ }, ({ path }) => {
      const name = `words-${basename(dirname(dirname(path)))}.json`;
      writeFileSync(`dist/${name}`, /".*"/.exec(readFileSync(path, 'utf8'))[0]);
      return { contents: `export default require('./${name}');` };
    });
  },
};

/** Cached models are keyed by this, so that no build uses another's. */
function buildId() {
  const sources = readdirSync('server/src', { recursive: true }).filter((path) => path.endsWith('.ts'));
  const hash = createHash('sha256');
  for (const path of sources.sort()) hash.update(readFileSync(`server/src/${path}`));
  return hash.digest('hex').slice(0, 16);
}
