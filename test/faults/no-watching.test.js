import { vi } from 'vitest';
import { file, here, test } from '../support/live.js';
import { transcript } from '../support/records.js';

vi.mock('chokidar', () => ({
  watch() {
    throw Object.assign(new Error('System limit for number of file watchers reached'), { code: 'ENOSPC' });
  },
}));

test('where the system refuses every watch, appends and new subagents still show', async ({ home, follow }) => {
  const t = transcript(here(home));
  const path = home.write(home.transcriptPath(), [t.prompt(), t.reply()]);
  const live = follow(file(path));
  await live.costs(0.045);
  home.append(path, [t.reply()]);
  await live.costs(0.09);
  home.write(home.subagentPath('a1'), [t.subagent('a1').reply()]);
  await live.costs(0.135);
});
