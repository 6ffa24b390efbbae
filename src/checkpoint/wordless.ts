import type { Event } from '../formats/events.ts';
import { isClientsFile } from './spent-calls.ts';

/** The event without anything that a person or a model wrote. The line shows none of that. */
export function wordless(event: Event): Event | [] {
  switch (event.kind) {
    case 'call':
      return {
        ...event,
        summary: '',
        launch: event.launch && { ...event.launch, description: undefined },
        edits: event.edits && (isClientsFile(event.edits) ? '.claude/' : 'a file'),
      };
    case 'refusal':
      return { ...event, summary: undefined };
    case 'note':
      return { ...event, description: undefined };
    case 'mark':
      // A title is its own id.
      if (event.type === 'title') return [];
      return 'text' in event ? { ...event, text: '' } : event;
    default:
      return event;
  }
}
