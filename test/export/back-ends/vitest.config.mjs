import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/export/back-ends/*.check.mjs'],
    globalSetup: 'test/support/build.js',
    reporters: 'verbose',
    testTimeout: 300_000,
  },
});
