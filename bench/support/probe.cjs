// Loaded into crewtop's process, to write what it has used so far: on SIGUSR2, and at its end.
const { readFileSync, renameSync, writeFileSync } = require('node:fs');

/** Of the programs that it has run. Only Linux tells, in hundredths of a second. */
function childCpuMs() {
  if (process.platform !== 'linux') return undefined;
  const [user, system] = readFileSync('/proc/self/stat', 'utf8').split(') ').at(-1).split(' ').slice(13, 15);
  return 10 * (Number(user) + Number(system));
}

function write() {
  const { user, system } = process.cpuUsage();
  const [cpuMs, clockMs] = [(user + system) / 1000, process.uptime() * 1000];
  // Only the heap's benchmark exposes it.
  globalThis.gc?.();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  const usage = {
    cpuMs,
    childCpuMs: childCpuMs(),
    clockMs,
    heapBytes: heapUsed + arrayBuffers,
    peakBytes: process.resourceUsage().maxRSS * 1024,
  };
  const file = process.env.PROBE_FILE;
  writeFileSync(`${file}.draft`, JSON.stringify(usage));
  renameSync(`${file}.draft`, file);
}

process.on('SIGUSR2', write).on('exit', write);
