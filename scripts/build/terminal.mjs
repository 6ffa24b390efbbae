// The entry of the bundle that holds Ink, which needs Yoga as it loads. `import()` waits on a module that exports `then`.
import { yogaLoaded } from './yoga.mjs';

// biome-ignore lint/suspicious/noThenProperty: it is meant to be awaited
export const then = (resolve, reject) =>
  yogaLoaded.then(() => require('../../src/ui/terminal/index.tsx')).then(resolve, reject);
