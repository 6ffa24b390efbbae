// The report, the list and the live screen must tell the same of a session.
import { describe, expect } from 'vitest';
import { SessionList } from '../../src/runtime/monitor/session-list.ts';
import { readRegistry } from '../../src/runtime/sources/registry.ts';
import { readTranscriptEnds } from '../../src/runtime/sources/transcript-ends.ts';
import { folder, startClient, test } from '../support/live.js';
import { OTHER_SESSION, SESSION, START, transcript } from '../support/records.js';

const THIRD_SESSION = '33333333-0000-4000-8000-000000000003';
const MINUTE = 60_000;
const version = '2.1.119';

function record(home, sessionId, minute, { cleared, ...fields } = {}) {
  const t = transcript({ sessionId, cwd: home.cwd, start: START + minute * MINUTE, version, ...fields });
  return home.write(home.transcriptPath(sessionId), [...(cleared ? [t.command('clear')] : []), t.prompt(), t.reply()]);
}

const olderClient = (home, minute, fields) =>
  startClient(home, { version, startedAt: START, updatedAt: START + minute * MINUTE, ...fields });

const sessionOf = (home, { pid }) => readRegistry(home.clientHome).find((client) => client.pid === pid).sessionId;

async function everyAccount(home, follow) {
  const accounts = [
    (await home.json(['report'])).session,
    new SessionList({ home: home.clientHome }).readOnce(9)[0],
    (await follow(folder(home.cwd)).shows({ state: 'ready' })).session,
  ];
  return accounts.map(({ id, status, title }) => ({ id, status, title }));
}

describe.concurrent('every command agrees', () => {
  test.for([
    ['waiting', 'idle', 'waiting'],
    ['idle', 'waiting', 'waiting'],
    ['busy', 'idle', 'working'],
  ])('on two clients of one session, %s and then %s', async ([first, second, status], { home, follow }) => {
    home.append(record(home, SESSION, 0), [transcript().title('VAT')]);
    startClient(home, { status: first, updatedAt: 1 });
    startClient(home, { status: second, updatedAt: 2 });
    expect(await everyAccount(home, follow)).toEqual(Array(3).fill({ id: SESSION, status, title: 'VAT' }));
  });

  test('on a name that the person gave, though the client writes its own title after it', async ({ home, follow }) => {
    const path = record(home, SESSION, 0);
    home.append(path, [{ type: 'custom-title', customTitle: 'Mine', sessionId: SESSION }, transcript().title('VAT')]);
    expect(await everyAccount(home, follow)).toEqual(Array(3).fill({ id: SESSION, status: 'ended', title: 'Mine' }));
    expect(readTranscriptEnds(path, 1e5).title).toBe('Mine');
  });

  test('after two /clear commands on an older client', async ({ home, follow }) => {
    record(home, SESSION, 0);
    record(home, OTHER_SESSION, 1, { cleared: true });
    home.append(record(home, THIRD_SESSION, 2, { cleared: true }), [
      transcript({ sessionId: THIRD_SESSION }).title('Tax'),
    ]);
    olderClient(home, 2);
    expect(await everyAccount(home, follow)).toEqual(
      Array(3).fill({ id: THIRD_SESSION, status: 'working', title: 'Tax' }),
    );
  });
});

describe.concurrent("an older client's entry stands", () => {
  test.for([
    ['beside a transcript that no /clear began', { cleared: false }, {}],
    ['beside a /clear of another version', { version: '2.1.177' }, {}],
    ['beside a /clear from before it started', {}, { startedAt: START + 2 * MINUTE }],
    ['if it stayed idle through the next prompt', {}, { status: 'idle', updatedAt: START }],
    ['if it is a newer client after all', { version: '2.1.358' }, { version: '2.1.358' }],
  ])('%s', ([, next, entry], { home }) => {
    record(home, SESSION, 0);
    record(home, OTHER_SESSION, 1, { cleared: true, ...next });
    expect(sessionOf(home, olderClient(home, 1, entry))).toBe(SESSION);
  });

  test('if its own session went on after that /clear', ({ home }) => {
    record(home, SESSION, 2);
    record(home, OTHER_SESSION, 1, { cleared: true });
    expect(sessionOf(home, olderClient(home, 2))).toBe(SESSION);
  });

  test('if the /clear fits a neighbour better', ({ home }) => {
    record(home, SESSION, 0);
    record(home, OTHER_SESSION, 5);
    record(home, THIRD_SESSION, 6, { cleared: true });
    const clients = [olderClient(home, 0), olderClient(home, 6, { sessionId: OTHER_SESSION })];
    expect(clients.map((client) => sessionOf(home, client))).toEqual([SESSION, THIRD_SESSION]);
  });
});
