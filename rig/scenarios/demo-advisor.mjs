// The vat run, for `crewtop demo advisor`. The first audit takes longer, so that there is time to look at its worktree.
import vat from './vat.mjs';

const audit = vat.actors['auditor-1'];

export default {
  ...vat,
  actors: { ...vat.actors, 'auditor-1': { ...audit, steps: audit.steps.map((step) => ({ ...step, wait: 2400 })) } },
};
