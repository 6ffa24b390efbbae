// A network namespace that holds only loopback, so that the client can reach nothing but the scripted API.
import { spawnSync } from 'node:child_process';
import { networkInterfaces } from 'node:os';

// `ip` often lives outside an ordinary user's PATH.
const RAISE_LOOPBACK = 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"';

function unshare(command, options) {
  const flags = process.getuid() === 0 ? ['--net'] : ['--map-root-user', '--net'];
  return spawnSync('unshare', [...flags, 'sh', '-c', RAISE_LOOPBACK, 'sh', ...command], options);
}

export const isIsolated = () =>
  process.env.RIG_ISOLATED === '1' && Object.keys(networkInterfaces()).every((name) => name === 'lo');

/** Exits with the reason where this machine cannot make the namespace. */
export function requireNamespaces() {
  const { status, error, stderr } = unshare(['true'], { encoding: 'utf8' });
  if (status === 0) return;
  console.error(`The rig cannot make a network namespace here: ${error?.message ?? stderr.trim()}`);
  console.error('It needs Linux, unshare (util-linux), ip (iproute2), and root or unprivileged user namespaces.');
  process.exit(2);
}

/** Runs `command` inside the namespace, and gives its exit code. */
export const runIsolated = (command, env) =>
  unshare(command, { stdio: 'inherit', env: { ...process.env, ...env, RIG_ISOLATED: '1' } }).status ?? 1;

/** Starts this script again inside the namespace, and returns only there. */
export function isolate() {
  if (isIsolated()) return;
  requireNamespaces();
  process.exit(runIsolated([process.execPath, ...process.execArgv, ...process.argv.slice(1)]));
}
