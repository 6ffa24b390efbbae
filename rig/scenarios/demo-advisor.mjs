// The vat run, for `crewtop demo advisor`, with English names for its agents. The first audit takes longer, so that
// there is time to look at its worktree.
import vat from './vat.mjs';

const NAMES = { mapa: 'mapper', usos: 'finder' };

const renamed = (value) => JSON.parse(JSON.stringify(value).replace(/mapa|usos/g, (name) => NAMES[name]));
const actors = renamed(vat.actors);
for (const step of actors['auditor-1'].steps) step.wait = 2400;

export default { ...vat, files: renamed(vat.files), actors };
