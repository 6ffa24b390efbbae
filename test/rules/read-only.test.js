import { expect, test } from 'vitest';
import { isReadOnly } from '../../src/client/rules/bash/read-only.ts';
import { parseShell } from '../../src/client/shell/parse.ts';

const onlyReads = (text) => parseShell(text).commands.every(isReadOnly);

test.each([
  'cd src && ls -la 2>/dev/null',
  'grep -rn VAT src | sort | uniq -c',
  'grep --option-of-tomorrow VAT src',
  'sed -n 1,20p a.ts',
  'timeout 5 git log -3 --oneline',
  'git branch -a; git stash list',
  'X=1; node --version',
])('%s only reads', (text) => expect(onlyReads(text)).toBe(true));

test.each([
  'echo a > b',
  'sed -i s/a/b/ a.ts',
  'sort -o out in',
  'uniq in out',
  'find . -delete',
  'git branch new',
  'git stash',
  'git -C . status',
  'ls | xargs rm',
  'sudo ls',
  './ls',
  'npm ls',
])('%s does not', (text) => expect(onlyReads(text)).toBe(false));
