import { vi } from 'vitest';

/** Stands in for a board, which has tests of its own. */
export const boardOf = (listings) => ({
  name: 'Sessions',
  whenEmpty: 'No session yet.',
  listings,
  start: vi.fn(),
  stop: vi.fn(),
  focusOn: vi.fn(),
  channelFor: vi.fn(),
  jumpTo: vi.fn(() => true),
});

export const someSessions = (now = Date.now()) => [
  {
    id: '11111111-a',
    title: 'Fix the VAT rounding',
    cwd: '/home/dev/shop',
    status: 'waiting',
    waitingFor: 'permission prompt',
    model: 'claude-sonnet-4-6',
    cost: { usd: 0.54, basis: 'computed' },
    updatedAt: now - 5000,
    tmux: 'work:@1.%3',
  },
  {
    id: '22222222-b',
    title: '請求書の丸め誤差を直す',
    cwd: '/home/dev/billing/.claude/worktrees/fix',
    status: 'ended',
    outcome: 'error',
    model: 'claude-opus-4-6',
    cost: { usd: 112.3, basis: 'floor' },
    updatedAt: now - 7_500_000,
  },
  { id: '33333333-c', cwd: '/home/dev/blog', updatedAt: now - 400_000_000 },
];
