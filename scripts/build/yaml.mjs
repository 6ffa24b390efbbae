// The package's ES module build, from which what is unused can be left out.
export { parse } from '../../node_modules/yaml/browser/index.js';
