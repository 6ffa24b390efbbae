// `line` as the client runs it: after each reply, with its JSON on stdin. The warm-up makes the checkpoint.
import assert from 'node:assert/strict';
import { against, inTurns } from './support/figures.mjs';
import { Session } from './support/grow.mjs';
import { bareNode, crewtop, newHome } from './support/lab.mjs';

export default async function* () {
  const session = new Session(newHome()).growTo(100).goLive('busy');
  const input = JSON.stringify({ session_id: session.id, transcript_path: session.main.path });
  const afterOneMore = () => {
    session.main.read();
    const { ms, stdout } = crewtop(['line'], { ...session, input });
    assert.ok(stdout.includes(session.shownTotal), `${stdout} should show ${session.shownTotal}`);
    return ms;
  };
  const [ours, node] = await inTurns(41, [afterOneMore, bareNode]);
  yield against('`line`, 100 MB, after one more reply', ours, 2.5, '`node -e 0`', node);
}
