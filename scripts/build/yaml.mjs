export { parse } from '../../node_modules/yaml/browser/index.js';
