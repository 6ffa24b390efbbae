import { expect, test } from 'vitest';
import { listRules } from '../../src/analysis/permissions/listing.ts';
import { permissionPolicyOf } from '../../src/client/rules/policy.ts';
import { stage } from '../screen/stage.js';
import { reportOf, workspaceOf } from '../support/pipeline.js';
import { START, transcript } from '../support/records.js';

const workspace = workspaceOf({ project: { permissions: { allow: ['Bash(make *)', 'Write(docs/**)'] } } });
const approved = { tool: 'Bash', subject: 'npm test', at: START, wasApproved: true };
const listing = listRules(workspace, permissionPolicyOf(workspace), [approved, approved], (text) => text);

async function opened(found, size) {
  const t = transcript();
  const staged = await stage(reportOf([t.prompt(), t.reply()]), { size, readRules: async () => found });
  return staged.press('R');
}

test.for([[[120, 40]], [[50, 40]]])(
  'R lists proposals and rules at %j, and y copies the selected one',
  async ([size]) => {
    const staged = await opened(listing, size);
    expect(staged.pointed()).toMatch(/add +Bash\(npm test\) +saves 2/);
    await staged.press('y', 'G');
    expect(staged.host.copy).toHaveBeenCalledWith('"Bash(npm test)"');
    expect(staged.pointed()).toMatch(/Write\(docs\/\*\*\) +dead/);
    expect(staged.text()).toContain('"Edit(docs/**)"');
  },
);

test('a run from another machine is not shown the rules of this one', async () => {
  expect((await opened(undefined)).text()).toContain('not on this machine');
});
