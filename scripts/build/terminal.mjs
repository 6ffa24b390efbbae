// The entry of the bundle that holds Ink. `import()` waits on a module that exports `then`, so Yoga is there in time.
import { yogaLoaded } from './yoga.mjs';

const terminal = require('../../src/ui/terminal/index.tsx');

export const then = (resolve, reject) => yogaLoaded.then(() => resolve(terminal), reject);
