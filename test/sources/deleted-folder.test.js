// The folder that crewtop was started in is gone, as a worktree is once its subagent has finished.
import { expect, test } from 'vitest';
import { SESSION, transcript } from '../support/records.js';
import { PROGRAM, scratch } from '../support/scratch.js';

function inDeletedFolder(args, { onTestFinished }) {
  const home = scratch({ onTestFinished });
  const t = transcript({ cwd: home.cwd });
  home.write(home.transcriptPath(), [t.prompt(), t.reply()]);
  const { child, ended } = home.spawn('sh', ['-c', 'rmdir "$PWD" && exec "$@"', 'sh', process.execPath, ...args]);
  child.stdin.end();
  return ended;
}

test.concurrent.for(['', 'report', 'report job.jsonl', 'line', 'doctor', 'history .', 'sessions --file ./a'])(
  '`crewtop %s` needs it, and says so in one line',
  async (command, context) => {
    const { status, stderr } = await inDeletedFolder([PROGRAM, ...command.split(' ').filter(Boolean)], context);
    context
      .expect([status, stderr])
      .toEqual([2, expect.stringMatching(/^crewtop: the working folder has been deleted.*\n$/)]);
  },
);

test.concurrent.for([SESSION, `report ${SESSION}`, 'sessions vat', 'history'])(
  '`crewtop %s` works',
  async (command, context) => {
    const { status, stdout } = await inDeletedFolder([PROGRAM, ...command.split(' ')], context);
    context.expect([status, stdout]).toEqual([0, expect.stringContaining('$0.0')]);
  },
);
