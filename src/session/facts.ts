export { ofType } from './marks.ts';
