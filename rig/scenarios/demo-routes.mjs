// For `crewtop demo routes`: the three routes to Opus, slowly enough to follow each.
import routes from './opus-routes.mjs';
import { read } from './shop.mjs';

const { main, definition, inherited } = routes.actors;
const WAITS = [3600, 3600, 600, 600];

const reviewing = (actor) => ({
  ...actor,
  steps: [
    { use: [read('vat.py')], tokens: [4, 120, 0, 9000], wait: 600 },
    { use: [read('cart.py')], tokens: [3, 110, 9000, 400], wait: 1400 },
    { say: 'The design is sound.', tokens: [3, 800, 9400, 400], wait: 1400 },
  ],
});

export default {
  ...routes,
  actors: {
    main: { ...main, steps: main.steps.map((step, index) => ({ ...step, wait: WAITS[index] })) },
    definition: reviewing(definition),
    inherited: reviewing(inherited),
  },
};
