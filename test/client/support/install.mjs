// Installs one version of Claude Code from npm into a folder of its own, once.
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

/** The Agent SDK is released with the client, under the same last number. Only its type declarations are kept. */
export function sdkDeclarations(version, cache) {
  const folder = resolve(cache, version);
  const path = join(folder, 'package/sdk.d.ts');
  if (fs.existsSync(path)) return path;
  const wanted = `${SDK}@0.3.${version.split('.').at(-1)}`;
  const tarball = execFileSync('npm', ['pack', '--silent', wanted], { cwd: folder, encoding: 'utf8' }).trim();
  execFileSync('tar', ['-xzf', tarball, 'package/sdk.d.ts'], { cwd: folder });
  fs.rmSync(join(folder, tarball));
  return path;
}

export function installClient(wanted, cache) {
  const version = exactVersion(wanted);
  const prefix = resolve(cache, version);
  const client = join(prefix, 'node_modules/.bin/claude');
  const finished = join(prefix, 'installed');
  if (fs.existsSync(finished)) return { client, version };

  fs.rmSync(prefix, { recursive: true, force: true });
  const flags = ['--prefix', prefix, '--ignore-scripts', '--no-audit', '--no-fund'];
  execFileSync('npm', ['install', ...flags, `${PACKAGE}@${version}`], { stdio: 'inherit' });
  // Whether npm runs install scripts depends on its version and settings, so the one that places the binary is run here.
  const placeBinary = join(prefix, 'node_modules', PACKAGE, 'install.cjs');
  if (fs.existsSync(placeBinary)) execFileSync(process.execPath, [placeBinary], { stdio: 'inherit' });
  execFileSync(client, ['--version'], { env: { PATH: process.env.PATH, HOME: prefix } });
  fs.writeFileSync(finished, '');
  return { client, version };
}
