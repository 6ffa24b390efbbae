// `line` as the client runs it: after each reply, with its JSON on stdin. The warm-up makes the checkpoint.
import assert from 'node:assert/strict';
import { against, inTurns } from './support/figures.mjs';
import { Session } from './support/grow.mjs';
import { bareNode, crewtop, newHome } from './support/lab.mjs';
import { sessionOf } from './support/shapes.mjs';

async function timeLine(name, session, path, reply, { rounds, factor }) {
  const input = JSON.stringify({ session_id: session.id, transcript_path: path });
  const afterOneMore = () => {
    reply();
    const { ms, stdout } = crewtop(['line'], { ...session, input });
    assert.ok(stdout.includes(session.shownTotal), `${stdout} should show ${session.shownTotal}`);
    return ms;
  };
  const [ours, node] = await inTurns(rounds, [afterOneMore, bareNode]);
  return against(`warm \`line\`, ${name}`, ours, factor, '`node -e 0`', node);
}

export default async function* () {
  const large = new Session(newHome()).growTo(100).goLive('busy');
  yield timeLine('100 MB', large, large.main.path, () => large.main.read(), { rounds: 41, factor: 2.5 });
  for (const [shape, count] of Object.entries({ rules: 5000, subagents: 2000 })) {
    const session = sessionOf(shape, count, newHome()).goLive('busy');
    const reply = () => session.append(session.step());
    yield timeLine(`${count.toLocaleString('en')} ${shape}`, session, session.path, reply, { rounds: 11, factor: 6 });
  }
}
