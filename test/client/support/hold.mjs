// Holds one scripted reply back until a check has seen what it came for, so that no check races the run.
import { waitFor } from '../../../rig/wait.mjs';

/** Gives `scenario` with step `index` of `actor` held. `reached` waits until it is asked for; `release` lets it go. */
export function hold(scenario, actor, index) {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  let isReached = false;
  const { steps } = scenario.actors[actor];
  async function heldStep() {
    isReached = true;
    await released;
    return { ...steps[index], wait: 0 };
  }
  const actors = { ...scenario.actors, [actor]: { ...scenario.actors[actor], steps: steps.with(index, heldStep) } };
  const reached = () =>
    waitFor(
      () => isReached,
      () => `${actor} never asked for step ${index}`,
    );
  return { scenario: { ...scenario, actors }, reached, release };
}
