import { vi } from 'vitest';
import { listingOf } from '../../src/runtime/monitor/listing.ts';
import { reportOf } from '../support/pipeline.js';
import { toolUse, transcript } from '../support/records.js';

/** Stands in for a board, which has tests of its own. */
export const boardOf = (listings) => ({
  scope: { kind: 'sessions', places: [] },
  listings,
  start: vi.fn(),
  stop: vi.fn(),
  focusOn: vi.fn(),
  channelFor: vi.fn(),
  search: vi.fn(),
  resumeCommand: (id) => `claude --resume ${id}`,
  resumeInWindow: vi.fn(() => true),
  jumpTo: vi.fn(() => true),
});

const bash = (id, command) => toolUse(id, 'Bash', { command });

/** A live session's row. Its records are a second apart, and begin so many minutes before `now`. */
export function liveListing(id, title, status, minutes, now, write) {
  const start = now - minutes * 60_000;
  const t = transcript({ sessionId: id, start });
  const records = [t.prompt(title, { gitBranch: 'fix-vat' }), ...write(t)];
  const listing = listingOf(reportOf(records, { now, presence: { kind: 'live', status, since: start + 20_000 } }));
  return { ...listing, project: listing.cwd };
}

export const someSessions = (now = Date.now()) => [
  {
    ...liveListing('11111111-a', 'Fix the VAT rounding', 'waiting', 3, now, (t) => [
      t.call(bash('c1', 'git push --force origin main')),
    ]),
    tmux: 'work:@1.%3',
  },
  {
    id: '22222222-b',
    title: '請求書の丸め誤差を直す',
    cwd: '/home/dev/billing/.worktrees/3',
    project: '/home/dev/billing/.worktrees/3',
    status: 'ended',
    outcome: 'error',
    error: 'Credit balance is too low',
    model: 'claude-opus-4-6',
    cost: { usd: 112.3, basis: 'floor' },
    updatedAt: now - 7_500_000,
  },
  { id: '33333333-c', cwd: '/home/dev/blog', project: '/home/dev/blog', updatedAt: now - 400_000_000 },
];

export const loopingSession = (now = Date.now()) =>
  liveListing('44444444-d', 'Make the suite pass', 'working', 12, now, (t) =>
    [1, 2, 3, 4, 5, 6].flatMap((round) => [
      t.call(bash(`c${round}`, 'npm test')),
      t.answer(`c${round}`, 'Exit code 1', { isError: true }),
    ]),
  );
