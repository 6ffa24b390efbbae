import { familyOf, identify } from './identity.ts';

/** From the weakest to the strongest, as the client ranks them. `test/client/models.check.mjs` tries every pair. */
const RANKS = [
  ['haiku 4.5'],
  ['sonnet 4.6'],
  ['opus 4.6'],
  ['sonnet 5', 'haiku 5.5'],
  ['opus 4.7', 'opus 4.8'],
  ['sonnet 5.5'],
  ['sonnet 5.6'],
  ['opus 5', 'opus 5.5', 'opus 5.6'],
  ['fable 5'],
  ['fable 5.1'],
  ['fable 5.2'],
];

const FIRST_GENERATION_WITH_ADVISOR = 4.6;
const TOO_OLD = -1;

/** An alias stands for its family's newest model. Undefined for a model that is too new, or of no known family. */
function rankOf(model: string): number | undefined {
  const { generation } = identify(model);
  const family = familyOf(model);
  const matches = (name: string) => (generation ? name === `${family} ${generation}` : name.startsWith(`${family} `));
  const rank = RANKS.findLastIndex((names) => names.some(matches));
  if (rank !== -1) return rank;
  return generation && generation < FIRST_GENERATION_WITH_ADVISOR ? TOO_OLD : undefined;
}

/** An advisor must rank no lower than the main model, and the weakest never advises. False only where that is known. */
export function mayAdvise(advisor: string, main: string): boolean {
  const [advisorRank = Infinity, mainRank = 0] = [rankOf(advisor), rankOf(main)];
  return mainRank !== TOO_OLD && advisorRank >= Math.max(mainRank, 1);
}
