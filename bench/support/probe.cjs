// Loaded into crewtop's process, to write what it has used so far: on SIGUSR2, and at its end.
const { renameSync, writeFileSync } = require('node:fs');

function write() {
  const { user, system } = process.cpuUsage();
  const [cpuMs, clockMs] = [(user + system) / 1000, process.uptime() * 1000];
  // Only the heap's benchmark exposes it.
  globalThis.gc?.();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  const usage = {
    cpuMs,
    clockMs,
    heapBytes: heapUsed + arrayBuffers,
    peakBytes: process.resourceUsage().maxRSS * 1024,
  };
  const file = process.env.PROBE_FILE;
  writeFileSync(`${file}.draft`, JSON.stringify(usage));
  renameSync(`${file}.draft`, file);
}

process.on('SIGUSR2', write).on('exit', write);
