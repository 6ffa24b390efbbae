import fs from 'node:fs';
import { join } from 'node:path';
import { historyOf } from '../../src/runtime/history/history.ts';
import { openHistory } from '../../src/runtime/history/open.ts';
import { storeFolder } from '../../src/runtime/history/store-folders.ts';
import { SESSION, transcript } from '../support/records.js';

export const storeOf = (home) => storeFolder(home.clientHome, home.env);

export const entryPath = (home, id = SESSION) => join(storeOf(home), `${id}.json`);

/** The name and content of every file in the store. */
export const storeContent = (home) =>
  Object.fromEntries(
    fs.readdirSync(storeOf(home)).map((name) => [name, fs.readFileSync(join(storeOf(home), name), 'utf8')]),
  );

/** Writes a session whose every reply costs $0.045. `t` builds its further records. */
export function writeSession(home, { replies = 1, sessionId = SESSION, cwd = home.cwd, ...options } = {}) {
  const t = transcript({ sessionId, cwd, ...options });
  const records = [t.prompt(), ...Array.from({ length: replies }, () => t.reply())];
  return { t, path: home.write(home.transcriptPath(sessionId, cwd), records) };
}

export const deleteTranscripts = (home) => home.remove(home.clientHome.projects);

/** What a fresh `crewtop history` would find, without starting one. */
export async function historyIn(home, { by = 'day', period = {}, prices, env, ...query } = {}) {
  const homeHistory = openHistory({ home: home.clientHome, prices }, { ...home.env, ...env });
  return historyOf(await homeHistory.update(), { by, period, ...query });
}

/** Each row's cost, rounded past the noise of floating point. */
export const costsOf = ({ rows }) =>
  Object.fromEntries(rows.map(({ key, totalUsd }) => [key, Number(totalUsd.toFixed(6))]));
