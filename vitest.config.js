import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.{js,jsx}'],
    globalSetup: 'test/support/build.js',
    env: { TZ: 'UTC' },
    expect: { requireAssertions: true },
    testTimeout: 30_000,
  },
});
