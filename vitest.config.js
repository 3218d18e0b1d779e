import { defineConfig } from 'vitest/config';

const shared = { setupFiles: ['test/support/setup.ts'], isolate: false };

export default defineConfig({
  test: {
    // The default leaves a core idle.
    maxWorkers: '100%',
    projects: [
      {
        test: {
          ...shared,
          name: 'unit',
          include: ['test/**/*.test.ts'],
          exclude: ['test/{corpora,editor,platforms,praat}/**'],
          testTimeout: 120_000,
          hookTimeout: 120_000,
        },
      },
      ...['corpora', 'platforms', 'praat'].map((name) => ({
        test: {
          ...shared,
          name,
          include: [`test/${name}/**/*.test.ts`],
          testTimeout: 400_000,
          hookTimeout: 400_000,
        },
      })),
    ],
  },
});
