import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: { include: ['test/package/*.check.mjs'], reporters: 'verbose', testTimeout: 180_000, hookTimeout: 180_000 },
});
