// Installs one version of Claude Code, and of its Agent SDK, from npm into a folder of its own, once.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { join, resolve } from 'node:path';

const PACKAGE = '@anthropic-ai/claude-code';
const SDK = '@anthropic-ai/claude-agent-sdk';

/** A tag such as `latest` moves, so it must not name a cached copy. */
function exactVersion(wanted) {
  if (/^\d+\.\d+\.\d+$/.test(wanted)) return wanted;
  const found = execFileSync('npm', ['view', `${PACKAGE}@${wanted}`, 'version', '--json'], { encoding: 'utf8' });
  return [JSON.parse(found)].flat().at(-1);
}

/** Runs `finish` after npm, unless an earlier install into this folder came to its end. */
function installOnce(wanted, prefix, finish) {
  const finished = join(prefix, 'installed');
  if (fs.existsSync(finished)) return;
  fs.rmSync(prefix, { recursive: true, force: true });
  const flags = ['--prefix', prefix, '--ignore-scripts', '--no-audit', '--no-fund'];
  execFileSync('npm', ['install', ...flags, wanted], { stdio: 'inherit' });
  finish?.();
  fs.writeFileSync(finished, '');
}

/** The Agent SDK is released with the client, under the same last number. Gives its package's folder. */
export function installSdk(version, cache) {
  const prefix = resolve(cache, version, 'sdk');
  installOnce(`${SDK}@0.3.${version.split('.').at(-1)}`, prefix);
  return join(prefix, 'node_modules', SDK);
}

export function installClient(wanted, cache) {
  const version = exactVersion(wanted);
  const prefix = resolve(cache, version);
  const client = join(prefix, 'node_modules/.bin/claude');
  installOnce(`${PACKAGE}@${version}`, prefix, () => {
    // Whether npm runs install scripts depends on its version and settings, so the one that places the binary is run here.
    const placeBinary = join(prefix, 'node_modules', PACKAGE, 'install.cjs');
    if (fs.existsSync(placeBinary)) execFileSync(process.execPath, [placeBinary], { stdio: 'inherit' });
    execFileSync(client, ['--version'], { env: { PATH: process.env.PATH, HOME: prefix } });
  });
  return { client, version };
}
