import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import tseslint from 'typescript-eslint';

/** A folder of server/src imports only from its own row and the rows above it. */
const LAYERS = [
  ['base', 'protocol'],
  ['kernels'],
  ['textgrid', 'signal'],
  ['melody', 'prosody'],
  ['models', 'synthesis'],
  ['judges'],
  ['formats'],
  ['corpus'],
  ['rules', 'charts'],
  ['service'],
  ['host'],
  ['lsp', 'cli', 'worker'],
];
const FIRST_LAYER_WITH_IO = LAYERS.findIndex((row) => row.includes('host'));

const forbid = (files, patterns) => ({ files, rules: { 'no-restricted-imports': ['error', { patterns }] } });

const layerRules = LAYERS.flatMap((row, depth) => {
  const below = LAYERS.slice(depth + 1).flat();
  const patterns = [{ regex: '^vscode$', message: 'Only client/src talks to VS Code.' }];
  if (depth < FIRST_LAYER_WITH_IO) {
    patterns.push({
      regex: '^node:(fs|child_process|worker_threads|net|https?)',
      message: 'The core does no I/O: go through the Workspace, Cache and Jobs interfaces.',
    });
  }
  if (below.length === 0) return forbid([`server/src/{${row}}/**`], patterns);
  // One block per nesting level, so that `../rules` is told apart from a sibling folder of that name.
  return row.flatMap((folder) =>
    [1, 2, 3].map((level) =>
      forbid(
        [`server/src/${folder}/${'*/'.repeat(level - 1)}*.ts`],
        [
          ...patterns,
          {
            regex: `^(\\.\\./){${level}}(?!rules/rule$)(${below.join('|')})(/|$)`,
            message: 'See docs/architecture.md.',
          },
        ],
      ),
    ),
  );
});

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
  layerRules,
  forbid(
    ['client/**'],
    [
      {
        regex: 'server/src/(?!protocol/|base/|textgrid/|corpus/config-file|host/replace-file)',
        message: 'The client imports only protocol/, base/ and what reads and writes a file.',
      },
    ],
  ),
);
