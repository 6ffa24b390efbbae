// npm run test:client [-- VERSION] [-f FILE] [-t TITLE]: checks crewtop against the real Claude Code. See docs/testing.md.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { requireNamespaces, runIsolated } from '../../rig/isolate.mjs';
import { installClient, installSdk } from './support/install.mjs';

const PINNED_VERSION = '2.1.358';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { title: { type: 'string', short: 't' }, file: { type: 'string', short: 'f', multiple: true } },
});
process.chdir(fileURLToPath(new URL('../..', import.meta.url)));

requireNamespaces();
if (spawnSync('tmux', ['-V']).status !== 0) {
  console.error('These checks need tmux.');
  process.exit(2);
}

const cache = join('.cache', 'client');
const { client, version } = installClient(positionals[0] ?? PINNED_VERSION, cache);
const sdk = installSdk(version, cache);
const env = { RIG_CLIENT: client, CLIENT_VERSION: version, SDK_FOLDER: sdk, SDK_DECLARATIONS: join(sdk, 'sdk.d.ts') };
console.log(`Checking against Claude Code ${version}`);
const vitest = ['node_modules/vitest/vitest.mjs', 'run', '--config', 'test/client/vitest.config.mjs'];
const only = values.title ? ['-t', values.title] : [];
process.exit(runIsolated([process.execPath, ...vitest, ...only, ...(values.file ?? [])], env));
