// Stands in for the entry of Ink's layout engine, whose top-level await no CommonJS bundle can hold.
import { loadYoga } from 'yoga-layout/load';

let Yoga;

export { Yoga as default };

export const yogaLoaded = loadYoga().then((loaded) => {
  Yoga = loaded;
});
