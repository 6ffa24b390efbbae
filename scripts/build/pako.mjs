export { Inflate } from 'pako';
