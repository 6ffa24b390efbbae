import * as z from 'zod/mini';
import { recordParser, text } from '../parsing/schema.ts';

const parseContinuedIn = recordParser(() => z.object({ continuedInSessionId: text }));

/** The id of the job that a session went on in, if this record says that it was sent to the background. */
export const readContinuedIn = (raw: unknown): string | undefined =>
  parseContinuedIn(raw)?.continuedInSessionId ?? undefined;
