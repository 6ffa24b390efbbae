import type { EngineInterface, Register } from 'claude-code';
import { Crew } from './crew.ts';
import { formatLine } from './line.ts';

const crew = new Crew();
let latestDraw = 0;

/** Every hook passes its event on and returns the result untouched. The client skips a hook that throws. */
export const register: Register = (on) => {
  on('agent.spawn', async ($, e, next) => {
    const result = await next(e);
    if (result.agentId !== undefined) crew.spawned(result.agentId, e.subagentType, result.model);
    redraw($);
    return result;
  }).catch((_$, e, next) => next(e));

  on('turn.start', ($, e, next) => {
    crew.turnStarted(e.agentId);
    redraw($);
    return next(e);
  });

  on('turn.step', async function* ($, e, next) {
    const result = yield* next(e);
    crew.stepped(e.agentId, result);
    redraw($);
    return result;
  });

  on('turn.complete', ($, e, next) => {
    crew.turnEnded(e.agentId);
    redraw($);
    return next(e);
  });

  // No redraw here: the client still reports the cost of the session that is ending.
  on('session.end', ($, e, next) => {
    crew.reset();
    latestDraw++;
    $.ui.status(undefined);
    return next(e);
  });

  // Unlike `session.start`, this also follows /clear and /compact, which move the cost.
  on('classic.SessionStart', ($, e, next) => {
    // On /resume it comes before the client has swapped in the resumed session's cost.
    if (e.source !== 'resume') redraw($);
    return next(e);
  }).catch((_$, e, next) => next(e));
};

/** Draws in the background, so that a slow or failing call never holds up a turn. */
function redraw($: EngineInterface): void {
  draw($).catch(() => {
    // The line is the only place to report to, and the next event tries it again.
  });
}

async function draw($: EngineInterface): Promise<void> {
  const thisDraw = ++latestDraw;
  const [usage, listed] = await Promise.all([$.session.usage().catch(() => undefined), $.agent.list().catch(() => [])]);
  // Draws overlap, and a late one would put old figures back.
  if (thisDraw === latestDraw) $.ui.status(formatLine(crew.summary(listed), usage?.cost?.usd));
}
