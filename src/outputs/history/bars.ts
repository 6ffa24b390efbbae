import { ROLES, type Role } from '../../analysis/money/books.ts';
import type { Totals } from '../../runtime/history/totals.ts';

/** Each role has a shade of its own, so that a bar needs no colour. */
export const SHADES: Readonly<Record<Role, string>> = { main: '█', advisor: '▓', subagents: '▒', other: '░' };

/** A bar of up to `cells` cells, which stands for `topUsd` at full length. Anything above nothing gets one cell. */
export function roleBar({ byRole, totalUsd }: Totals, topUsd: number, cells: number): string {
  if (totalUsd <= 0 || cells < 1) return '';
  const length = Math.max(1, Math.round((cells * totalUsd) / topUsd));
  let bar = '';
  let usd = 0;
  for (const role of ROLES) {
    usd += byRole[role];
    bar = bar.padEnd(Math.round((length * usd) / totalUsd), SHADES[role]);
  }
  return bar;
}
