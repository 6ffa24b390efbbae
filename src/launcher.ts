// The `crewtop` executable. Compiling the program would take longer than a short command's work, so each bundle is
// started from the bytecode that the build left beside it. A release of Node that has none compiles the source.
import { readFileSync } from 'node:fs';
import { Script } from 'node:vm';
import { attempt } from './basics/errors.ts';

const RUNTIME = `${process.version}-${process.platform}-${process.arch}`;
const bundles = new Map<string, { exports: unknown }>();

/** The bundles' own `require`: `./name.js` is another bundle, and anything else is Node's. */
function load(name: string): unknown {
  if (!name.startsWith('./')) return require(name);
  let bundle = bundles.get(name);
  if (!bundle) {
    bundle = { exports: {} };
    bundles.set(name, bundle);
    const filename = __dirname + name.slice(1);
    const cachedData = attempt(() => readFileSync(`${filename}.${RUNTIME}`));
    new Script(readFileSync(filename, 'utf8'), { filename, cachedData }).runInThisContext()(bundle, load);
  }
  return bundle.exports;
}

load('./main.js');
