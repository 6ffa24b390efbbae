// The main thread's context, as a bar of its parts.
import type { Report } from '../../analysis/report/report.ts';
import { dim, type Line, line, type Style, span } from './line.ts';
import { styleOfModel, WARNING } from './marks.ts';
import { gauge } from './meters.ts';

/** The share of its limit from which a context is shown as a warning. */
export const NEARLY_FULL = 0.8;

export const CONTEXT_PARTS = [
  { key: 'start', glyph: '▒', words: 'the start: instructions, tools and any summary' },
  { key: 'tools', glyph: '█', words: 'results of tools' },
  { key: 'replies', glyph: '▓', words: "the model's replies" },
  { key: 'prompts', glyph: '▚', words: 'your prompts' },
] as const;

/** Where the gauge ends: at the compaction where that is known, and otherwise at the model's window. */
export const contextLimit = ({ main }: Report): number | undefined => main.compactsAt ?? main.contextWindow;

export const isContextNearlyFull = (report: Report): boolean =>
  (report.main.contextTokens ?? 0) >= NEARLY_FULL * (contextLimit(report) ?? Infinity);

export const styleOfContext = (report: Report): Style =>
  isContextNearlyFull(report) ? WARNING : styleOfModel(report.main.model);

export function contextGauge(report: Report, width: number): Line {
  const { contextTokens = 0, contextParts } = report.main;
  const limit = Math.max(contextTokens, contextLimit(report) ?? 1);
  const style = styleOfContext(report);
  if (!contextParts) return gauge(contextTokens / limit, width, style);
  let [tokens, bar] = [0, ''];
  for (const { key, glyph } of CONTEXT_PARTS) {
    tokens += contextParts[key];
    bar = bar.padEnd(Math.min(width, Math.ceil((width * tokens) / limit)), glyph);
  }
  return line(span(bar, style), dim('░'.repeat(width - bar.length)));
}
