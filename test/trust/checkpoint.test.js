import fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { reportForLine } from '../../src/runtime/checkpoint/resume.ts';
import { toolUse, transcript } from '../support/records.js';
import { scratch } from '../support/scratch.js';
import { edit, recordsOf, sh } from './steps.js';

test("line's checkpoint keeps the verdict and none of the text, also of a check whose result comes later", async () => {
  const home = scratch();
  const t = transcript({ cwd: home.cwd });
  const folder = join(home.root, 'cache');
  const options = { home: home.clientHome, folder, saveAfterBytes: 0, stretchRecords: 1 };
  const steps = (name, ...list) => recordsOf(t, list, name);
  const writes = [
    [t.prompt(), ...steps('a', sh('pytest zebra/test_a.py | tail; echo zebra', '1 failed in 0.1s\nzebra'), sh('ls'))],
    [...steps('b', sh('pytest zebra'), sh('rm -rf zebra && git commit -m zebra', '[main 9955f1c] zebra'), sh('ls'))],
    [
      ...steps('c', edit('zebra.py')),
      t.call(toolUse('late', 'Bash', { command: 'pytest | tail' })),
      ...steps('d', sh('ls'), sh('pwd')),
    ],
    [t.answer('late', '2 failed in 0.1s'), t.reply()],
  ];

  const seen = [];
  for (const records of writes) {
    const path = home.append(home.transcriptPath(), records);
    const { report, wasResumed } = await reportForLine(path, options);
    seen.push([report.trust.checked, report.trust.risks.length, report.trust.commits.length, wasResumed]);
  }
  expect(seen).toEqual([
    ['failed', 0, 0, false],
    ['passed', 1, 1, true],
    ['unknown', 1, 1, true],
    ['failed', 1, 1, expect.any(Boolean)],
  ]);
  const saved = fs.readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  expect(saved).not.toEqual([]);
  for (const { parentPath, name } of saved)
    expect(fs.readFileSync(join(parentPath, name), 'utf8')).not.toContain('zebra');
});
