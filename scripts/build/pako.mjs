export { ZStream, zlibInflate, zlibInflateInit2 } from 'pako';
