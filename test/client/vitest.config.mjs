import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/client/*.check.mjs'],
    globalSetup: 'test/support/build.js',
    reporters: 'verbose',
    // The client mostly waits for the scripted API, so a few runs fit side by side even on a small machine.
    maxWorkers: 2,
    maxConcurrency: 2,
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
