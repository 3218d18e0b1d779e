import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import { createNodeResolver, importX } from 'eslint-plugin-import-x';
import tseslint from 'typescript-eslint';

/** A folder of server/src imports only from its own row and the rows above it. */
const LAYERS = [
  ['base', 'protocol'],
  ['kernels'],
  ['textgrid', 'signal'],
  ['melody', 'prosody', 'languages'],
  ['models', 'synthesis'],
  ['judges'],
  ['formats'],
  ['corpus'],
  ['rules', 'charts'],
  ['service'],
  ['host'],
  ['lsp', 'cli', 'worker'],
];
const FRONTS = ['lsp', 'cli', 'worker'];
const WITHOUT_IO = LAYERS.flat().filter((folder) => ![...FRONTS, 'host'].includes(folder));

const within = (...folders) => folders.map((folder) => `server/src/${folder}/**`);
/** A language's rules lie in its folder, and belong to the row of `rules`. */
const filesOf = (folder) =>
  folder === 'languages'
    ? ['server/src/languages/*.ts', 'server/src/languages/*/*.ts', ...within('languages/*/!(rules)')]
    : within(folder, ...(folder === 'rules' ? ['languages/*/rules'] : []));

const zones = [
  ...LAYERS.slice(0, -1).map((row, depth) => ({
    target: row.flatMap(filesOf),
    from: LAYERS.slice(depth + 1)
      .flat()
      .flatMap(filesOf),
    // A format brings rules of its own.
    except: row.includes('formats') ? ['**/rules/rule.ts'] : [],
    message: 'A folder imports only from the rows above it in docs/architecture.md.',
  })),
  {
    target: within(...FRONTS, 'host'),
    from: within('service/*'),
    except: ['**/service/*/index.ts'],
    message: "A front uses a feature through the feature's index.ts.",
  },
  {
    target: within(...FRONTS),
    from: within('kernels', 'signal', 'languages', 'models', 'synthesis', 'judges'),
    // These name the choices that options offer.
    except: ['**/judges/{judge,registry}.ts', '**/models/embedding/{model,segmentation}.ts'],
    message: 'A front only converts and calls. This work belongs to a feature in service/.',
  },
  { target: within('lsp', 'worker'), from: within('cli'), message: 'One front never uses another.' },
  {
    target: within('cli', 'worker'),
    from: within('lsp'),
    except: ['**/lsp/serve.ts'],
    message: 'One front never uses another.',
  },
  {
    target: 'client/**',
    from: 'server/src/**',
    except: [...within('protocol', 'base', 'textgrid'), '**/{corpus/config-file,host/replace-file}.ts'],
    message: 'The client imports only protocol/, base/ and what reads and writes a file.',
  },
];

const forbid = (files, patterns) => ({ files, rules: { 'no-restricted-imports': ['error', { patterns }] } });
const NO_VSCODE = { regex: '^vscode$', message: 'Only client/src talks to VS Code.' };
const NO_IO = {
  regex: '^node:(fs|child_process|worker_threads|net|https?)',
  message: 'The core does no I/O: go through the Workspace, Cache and Jobs interfaces.',
};

export default defineConfig(
  { ignores: ['dist', 'out', 'example', '.vscode-test', '**/generated'] },
  js.configs.recommended,
  tseslint.configs.strict,
  { rules: { 'no-undef': 'off', eqeqeq: 'error' } },
  {
    files: ['{client,server}/**/*.ts'],
    ignores: ['server/src/kernels/assembly/**'],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/await-thenable': 'error',
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  { files: ['**/*.cjs'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
  {
    files: ['{client,server}/**/*.ts'],
    plugins: { 'import-x': importX },
    settings: {
      'import-x/extensions': ['.ts'],
      'import-x/resolver-next': [createNodeResolver({ extensions: ['.ts'] })],
    },
    rules: {
      'import-x/no-cycle': ['error', { includeTypes: true, ignoreExternal: true }],
      'import-x/no-restricted-paths': ['error', { basePath: import.meta.dirname, zones }],
    },
  },
  forbid(['server/src/**'], [NO_VSCODE]),
  forbid(within(...WITHOUT_IO), [NO_VSCODE, NO_IO]),
);
