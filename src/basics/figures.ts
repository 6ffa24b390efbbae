export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** Without the noise of floating point, which depends on the order of adding and could tip a half cent either way. */
export const withoutRoundingNoise = (usd: number): number => Math.round(usd * 1e10) / 1e10;

const toTheCent = (usd: number) => `$${withoutRoundingNoise(usd).toFixed(2)}`;

/** Every sum is rounded to the nearest cent, a floor too, so that none can show as two figures. */
export const dollars = (usd: number): string => (usd > 0 && usd < 0.005 ? '<$0.01' : toTheCent(usd));

/** For small sums whose difference matters. */
export const exactDollars = (usd: number): string => `$${withoutRoundingNoise(usd).toFixed(4)}`;

export type CostBasis = 'reported' | 'computed' | 'floor';

export const weakestBasis = (bases: readonly CostBasis[]): CostBasis =>
  (['floor', 'computed'] as const).find((basis) => bases.includes(basis)) ?? 'reported';

/** A sum with the mark of what it rests on. */
export function markedDollars(usd: number | null, basis: CostBasis): string {
  if (usd === null) return '$?';
  if (basis === 'floor') return `≥${toTheCent(usd)}`;
  const figure = dollars(usd);
  return basis === 'computed' && figure.startsWith('$') ? `≈${figure}` : figure;
}

export function tokenCount(tokens: number): string {
  const short = (value: number) => (value < 10 ? String(Number(value.toFixed(1))) : String(Math.round(value)));
  if (tokens < 1000) return String(tokens);
  return tokens < 999_500 ? `${short(tokens / 1000)}k` : `${short(tokens / 1e6)}M`;
}

export const percent = (part: number, whole: number): string => `${whole > 0 ? Math.round((100 * part) / whole) : 0}%`;

const twoDigits = (value: number) => String(value).padStart(2, '0');

/** Seconds only in the first minute, so that a long wait does not redraw the screen every second. */
export function duration(milliseconds: number): string {
  const span = Math.max(0, milliseconds);
  if (span < MINUTE) return `${Math.floor(span / SECOND)}s`;
  if (span < HOUR) return `${Math.floor(span / MINUTE)}m`;
  if (span < 2 * DAY) return `${Math.floor(span / HOUR)}h${twoDigits(Math.floor(span / MINUTE) % 60)}`;
  return `${Math.floor(span / DAY)}d`;
}

/** `3:07`, or `1:03:07`. */
export function stopwatch(milliseconds: number): string {
  const seconds = Math.floor(Math.max(0, milliseconds) / SECOND);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  return `${hours > 0 ? `${hours}:${twoDigits(minutes)}` : minutes}:${twoDigits(seconds % 60)}`;
}

/** Local time of day. */
export function clock(at: number): string {
  if (!at) return '--:--:--';
  const date = new Date(at);
  return [date.getHours(), date.getMinutes(), date.getSeconds()].map(twoDigits).join(':');
}

export const isoTime = (at: number | undefined): string | null => (at ? (new Date(at).toJSON() ?? null) : null);

export const counted = (count: number, noun: string, plural = `${noun}s`): string =>
  `${count} ${count === 1 ? noun : plural}`;

/** `a, b, c and 4 more`. */
export function some(items: readonly string[], limit = 3): string {
  const shown = items.slice(0, limit).join(', ');
  return items.length > limit ? `${shown} and ${items.length - limit} more` : shown;
}

/** As much of a session's id as is shown. It is enough to name the session as a target. */
export const shortId = (id: string): string => id.slice(0, 8);
