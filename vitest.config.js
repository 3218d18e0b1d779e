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
          exclude: ['test/{corpora,editor,praat}/**'],
          testTimeout: 120_000,
          hookTimeout: 120_000,
        },
      },
      { test: { ...shared, name: 'praat', include: ['test/praat/*.test.ts'], testTimeout: 120_000 } },
      {
        test: {
          ...shared,
          name: 'corpora',
          include: ['test/corpora/**/*.test.ts'],
          testTimeout: 400_000,
          hookTimeout: 400_000,
        },
      },
    ],
  },
});
