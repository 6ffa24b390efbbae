import { join } from 'node:path';
import { realPath } from '../sources/files.ts';

/** A folder that ships beside `dist/`. The program may have been started through a link. */
export const packageFolder = (name: 'demo' | 'mod'): string => join(realPath(process.argv[1] ?? ''), '../..', name);
