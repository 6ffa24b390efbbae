#!/usr/bin/env node
// Plays a scenario through the real Claude Code client, offline. See rig/README.md.
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { isolate } from './isolate.mjs';
import { play } from './play.mjs';

const [scenarioFile, out] = process.argv.slice(2);
const client = process.env.RIG_CLIENT;
if (!scenarioFile || !out || !client) {
  console.error('usage: RIG_CLIENT=path/to/claude rig/run.mjs SCENARIO.mjs NEW_DIR');
  process.exit(2);
}

isolate();
const { default: scenario } = await import(pathToFileURL(resolve(scenarioFile)));
await play(scenario, { client, out });
