// `line` as the client runs it, with its JSON on stdin, and `line --all` as tmux does. The warm-up makes the checkpoint.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { against, inTurns } from './support/figures.mjs';
import { Session } from './support/grow.mjs';
import { bareNode, crewtop, newHome } from './support/lab.mjs';
import { Month } from './support/month.mjs';
import { sessionOf } from './support/shapes.mjs';

async function rowOf(work, factor, rounds, measure) {
  const [ours, node] = await inTurns(rounds, [measure, bareNode]);
  return against(work, ours, factor, '`node -e 0`', node);
}

function timeLine(session, path) {
  const cost = { total_duration_ms: Math.round(performance.now()) };
  const input = JSON.stringify({ session_id: session.id, transcript_path: path, cost });
  const { ms, stdout } = crewtop(['line'], { ...session, input });
  assert.ok(stdout.includes(session.shownTotal), `${stdout} should show ${session.shownTotal}`);
  return ms;
}

async function* ofOneSession(name, session, path, reply, { unchanged, afterReply }) {
  yield rowOf(`\`line\`, no file changed, ${name}`, unchanged, 41, () => timeLine(session, path));
  yield rowOf(`\`line\`, after one more reply, ${name}`, afterReply, afterReply ? 41 : 11, () => {
    reply();
    return timeLine(session, path);
  });
}

async function* ofAllSessions() {
  const home = newHome();
  new Month(join(home, '.claude'), { sessions: 1000, megabytes: 1000 });
  const live = Array.from({ length: 10 }, (_, index) => {
    const session = new Session(home, { number: index + 1 }).growTo(1);
    // Each lives until this process closes its stdin.
    const client = spawn('cat', { stdio: ['pipe', 'ignore', 'ignore'] });
    client.unref();
    client.stdin.unref();
    return session.goLive(index === 0 ? 'waiting' : 'busy', client.pid);
  });
  crewtop(['history'], { home });
  const time = () => {
    const { ms, stdout } = crewtop(['line', '--all'], { home });
    assert.match(stdout, /^1 waiting · 9 working · .*today$/m);
    return ms;
  };
  yield rowOf('`line --all`, 10 live sessions and a month stored', 4, 21, time);
  yield rowOf('the same, after one more reply', 4, 21, () => {
    live[1].main.read();
    return time();
  });
}

export default async function* () {
  const large = new Session(newHome()).growTo(100).goLive('busy');
  yield* ofOneSession('100 MB', large, large.main.path, () => large.main.read(), { unchanged: 2, afterReply: 3.5 });
  for (const [shape, count] of Object.entries({ rules: 5000, subagents: 2000 })) {
    const session = sessionOf(shape, count, newHome()).goLive('busy');
    const reply = () => session.append(session.step());
    yield* ofOneSession(`${count.toLocaleString('en')} ${shape}`, session, session.path, reply, { unchanged: 2 });
  }
  yield* ofAllSessions();
}
