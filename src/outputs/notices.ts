// What crewtop says while it has no run to show.

import { periodInWords } from '../runtime/history/period.ts';
import type { SessionScope } from '../runtime/monitor/board.ts';
import type { AwaitedInput } from '../runtime/monitor/channel.ts';
import type { SessionQuery } from '../runtime/search/query.ts';
import { LOG_FLAGS } from './job.ts';

const placesInWords = (places: readonly string[]) => places.join(' and ') || "Claude Code's own folder";

export function awaitedInWords(awaited: AwaitedInput): { headline: string; notes: string[] } {
  switch (awaited.kind) {
    case 'session':
      return {
        headline: `Waiting for a Claude Code session in ${awaited.folder ?? 'this folder'}`,
        notes: [
          `Looking in ${placesInWords(awaited.places)}.`,
          'Start claude there, and crewtop will attach to it.',
          ...(awaited.logs ? [`It holds logs. Name them, as in: crewtop ${awaited.logs}`] : []),
        ],
      };
    case 'file':
    case 'record':
      return {
        headline: `Waiting for ${awaited.name}`,
        notes: [
          awaited.kind === 'file' ? 'It does not exist yet.' : 'No record has come yet.',
          `A job writes its log as it goes with ${LOG_FLAGS}.`,
        ],
      };
    case 'end':
      return {
        headline: `Waiting for the end of ${awaited.name}`,
        notes: ['A replay plays a finished run. To watch one as it goes, use crewtop - instead.'],
      };
    case 'job':
      return {
        headline: 'No session yet',
        notes: ['The job is running. Each client that it starts is shown here.'],
      };
  }
}

/** Empty where every session is listed. */
export const queryInWords = ({ text, file, since }: SessionQuery = {}): string =>
  [text && `"${text}"`, file && `edited ${file}`, since && periodInWords({ since })].filter(Boolean).join(', ');

export function noSessionIn({ places, query }: SessionScope): string {
  const wanted = queryInWords(query);
  return wanted
    ? `No session in ${placesInWords(places)} matches: ${wanted}.`
    : `No session yet in ${placesInWords(places)}.`;
}
