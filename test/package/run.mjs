// npm run test:package: checks the tarball as a user gets it, installed globally outside the checkout.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('../..', import.meta.url)));
if (spawnSync('tmux', ['-V']).status !== 0) {
  console.error('These checks need tmux.');
  process.exit(2);
}

const vitest = ['node_modules/vitest/vitest.mjs', 'run', '--config', 'test/package/vitest.config.mjs'];
process.exit(spawnSync(process.execPath, vitest, { stdio: 'inherit' }).status ?? 1);
