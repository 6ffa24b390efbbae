// What differs on macOS, tried behind the functions that ask the system.
import { expect, test, vi } from 'vitest';
import { isAlive, outputOf, psTable } from '../../src/runtime/sources/processes.ts';
import { reportOnce } from '../support/live.js';
import { SESSION, transcript } from '../support/records.js';
import { scratch } from '../support/scratch.js';

const { pid } = process;
const macWith = (state, start) => psTable(() => `  ${pid}     1 ${pid} ${state}   ${start}    \n`);

test.for([
  ['the same process', 'S+', 'Tue Dec  1 10:00:00 2026', true],
  ['a later process with its id', 'S+', 'Tue Dec  1 10:00:01 2026', false],
  ['a zombie', 'Z', 'Tue Dec  1 10:00:00 2026', false],
  ['a start that is no date', 'S', '?', true],
])('through ps: %s', ([, state, start, lives]) => {
  expect(isAlive(pid, 'Tue Dec  1 10:00:00 2026', macWith(state, start))).toBe(lives);
});

test('where ps fails, signal 0 decides, and ps is not run at every poll', () => {
  const ps = vi.fn();
  const table = psTable(ps);
  expect([isAlive(pid, 'x', table), isAlive(pid, 'x', table), isAlive(2 ** 30, 'x', table)]).toEqual([
    true,
    true,
    false,
  ]);
  expect(ps).toHaveBeenCalledOnce();
});

test.skipIf(!outputOf('ps', ['-A']))("this machine's ps takes the same arguments", () => {
  const found = psTable((args) => outputOf('ps', args, { ...process.env, LC_ALL: 'C' })).find(pid);
  expect(found).toMatchObject({ pid, parent: process.ppid, isZombie: false });
  expect(Date.parse(found.start)).toBeGreaterThan(0);
});

test('a folder named in NFD has the sessions that the client recorded in NFC', async () => {
  const home = scratch({ project: 'año'.normalize('NFD') });
  const cwd = home.cwd.normalize('NFC');
  const sessionHere = async () => (await reportOnce(home.cwd, { home: home.clientHome })).session;
  home.write(home.transcriptPath(SESSION, cwd), [transcript({ cwd }).prompt()]);
  expect(await sessionHere()).toMatchObject({ id: SESSION });
  home.register({ sessionId: 'live', cwd });
  expect(await sessionHere()).toMatchObject({ id: 'live' });
});
