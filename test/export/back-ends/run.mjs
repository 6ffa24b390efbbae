// npm run test:export: sends a run to real back ends on loopback, and reads it back. See docs/testing.md.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('../../..', import.meta.url)));

const missing = ['victoria-metrics', 'mlflow'].filter(
  (program) => spawnSync('sh', ['-c', 'command -v "$0"', program]).status !== 0,
);
if (missing.length > 0) {
  console.error(`These checks need ${missing.join(' and ')} on the PATH. docs/testing.md says how to install them.`);
  process.exit(2);
}

const vitest = ['node_modules/vitest/vitest.mjs', 'run', '--config', 'test/export/back-ends/vitest.config.mjs'];
process.exit(spawnSync(process.execPath, vitest, { stdio: 'inherit' }).status ?? 1);
