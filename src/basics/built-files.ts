import { join } from 'node:path';

/** The build defines this. Tests and scripts run the source as it is. */
declare const IS_BUNDLED: true | undefined;

/** The path of a file that the build writes into `dist/`, such as a worker's bundle. */
export const builtFile = (name: string): string =>
  join(import.meta.dirname, typeof IS_BUNDLED === 'undefined' ? '../../dist' : '.', name);
