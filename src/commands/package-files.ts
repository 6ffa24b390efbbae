import { builtFile } from '../basics/built-files.ts';

/** A folder that ships beside `dist/`. */
export const packageFolder = (name: 'demo' | 'mod'): string => builtFile(`../${name}`);
