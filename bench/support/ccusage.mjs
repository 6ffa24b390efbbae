// The fastest peer. Its native binary is run directly, without the Node script that npm would start first.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { checkTotal, run, SCRATCH } from './lab.mjs';

const PACKAGE = `@ccusage/ccusage-${process.platform}-${process.arch}`;

function install() {
  const prefix = join(SCRATCH, 'ccusage');
  execFileSync('npm', ['install', '--prefix', prefix, '--ignore-scripts', '--silent', 'ccusage@20.0.24']);
  const binary = join(prefix, 'node_modules', PACKAGE, 'bin/ccusage');
  fs.chmodSync(binary, 0o755);
  return binary;
}

export const ccusageBinary = () => process.env.BENCH_CCUSAGE || install();

/** A function that times ccusage on the session, and checks its total. */
export function ccusageOn(session) {
  const binary = ccusageBinary();
  return () => {
    const { ms, stdout } = run([binary, 'claude', 'session', '--id', session.id, '--json', '--offline'], session);
    checkTotal(JSON.parse(stdout).totalCost, session);
    return ms;
  };
}
