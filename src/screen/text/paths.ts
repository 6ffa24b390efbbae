import { clientHome, tilde } from '../../runtime/sources/client-home.ts';

/** A text that starts with a path under the user's home starts with `~` instead. */
export const withTilde = (text: string): string => (text.startsWith('/') ? tilde(text, clientHome()) : text);
