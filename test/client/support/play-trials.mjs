// Plays a set-up's calls in one job of the real client, with nobody to answer a prompt, and gives its decisions.
// An allowed call really runs, so the programs that would do harm or take long are stubs.
import { once } from 'node:events';
import fs from 'node:fs';
import { createServer } from 'node:http';
import { join, resolve } from 'node:path';
import { stream } from '../../../rig/scenarios/shop.mjs';
import { explainTrials, inHome, laySetup, writeSetup } from '../../rules/trials.js';
import { onStage } from './stage.mjs';

const PROMPT = 'Play the trials.';
const STUBS =
  'npm npx pnpm yarn docker kubectl terraform gh curl wget ssh make cargo go python python3 pytest uv pip ruff tsc sudo psql watch';
const TILL_SERVER = join(import.meta.dirname, 'till-server.mjs');
/** Some denials come as plain errors. */
const REFUSED = /denied by (your )?permission|deny rule|No such tool available/;
const FAILED_BY_ITSELF = /^Exit code|^Unable to verify if domain/;

/** The last is the trial. The client wants a file read before it is changed. */
function toolUsesFor(call, home) {
  const [, tool, input] = /^([^(]+)(?:\((.*)\))?$/s.exec(inHome(home, call));
  if (!['Read', 'Edit', 'Write'].includes(tool)) {
    const inputs = {
      Bash: { command: input },
      WebFetch: { url: input, prompt: 'Sum it up.' },
      WebSearch: { query: 'vat rates' },
      Agent: { subagent_type: input, description: 'Help', prompt: 'Lend a hand.', run_in_background: false },
      Skill: { skill: input },
    };
    return [[tool, inputs[tool] ?? {}]];
  }
  const file_path = resolve(home, 'shop', input.replace(/^~(?=\/)/, home));
  const read = ['Read', { file_path }];
  if (tool === 'Read') return [read];
  if (!file_path.startsWith(`${home}/`)) throw new Error(`${call} would write outside the home`);
  const old = fs.existsSync(file_path) ? fs.readFileSync(file_path, 'utf8') : '';
  const text = old ? `${old}\n` : '{}\n';
  const change = [
    tool,
    tool === 'Edit' ? { file_path, old_string: old, new_string: text } : { file_path, content: text },
  ];
  return old ? [read, change] : [change];
}

/** Of each of the main thread's calls, in order. */
function decisionsIn(log) {
  const rows = log
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
    .filter((row) => !row.parent_tool_use_id);
  const denied = new Set(
    rows
      .flatMap((row) => row.permission_denials ?? (row.subtype === 'permission_denied' ? row : []))
      .map((row) => row.tool_use_id),
  );
  // A prompt that nobody can answer is logged as the person's refusal.
  const asked = new Set(
    rows
      .flatMap((row) => row.tool_result_meta ?? [])
      .flatMap((meta) => (meta.non_execution_kind === 'user-rejected' ? meta.id : [])),
  );
  return rows
    .flatMap((row) => (row.type === 'user' ? row.message.content : []))
    .filter(({ type }) => type === 'tool_result')
    .map(({ tool_use_id: id, is_error: isError, content }) => {
      const text = typeof content === 'string' ? content : '';
      if (asked.has(id)) return 'ask';
      if (denied.has(id) || (isError && REFUSED.test(text))) return 'deny';
      return isError && !FAILED_BY_ITSELF.test(text) ? `error: ${text}` : 'allow';
    });
}

/** Whatever the client would fetch ends here. */
async function refusingProxy() {
  const server = createServer((_, response) => response.writeHead(403).end());
  server.on('connect', (_, socket) => socket.on('error', () => {}).end('HTTP/1.1 403 Forbidden\r\n\r\n'));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server;
}

function commandFor({ mode, mcp = {} }) {
  const servers = Object.entries(mcp).map(([name, tools]) => [
    name,
    { command: 'node', args: [TILL_SERVER, ...tools] },
  ]);
  return [
    // The client refuses this mode to root, which the rig is in its namespace.
    ...(mode === 'bypassPermissions' ? ['unshare', '--map-user=1000', '--map-group=1000'] : []),
    ...['claude', '-p', PROMPT, '--model', 'sonnet', ...stream, ...(mode ? ['--permission-mode', mode] : [])],
    ...['--mcp-config', JSON.stringify({ mcpServers: Object.fromEntries(servers) })],
  ];
}

/** For each trial: its `call`, the `client`'s decision, and crewtop's `explanation` from before the job. */
export function playTrials(setup) {
  const main = { prompt: PROMPT, steps: [] };
  return onStage({ pace: 0, actors: { main } }, async (rig) => {
    const home = join(rig.out, 'trials');
    const project = laySetup(setup, home, JSON.parse(fs.readFileSync(join(rig.home, '.claude.json'), 'utf8')));
    const explanations = await explainTrials(setup, home);
    const stubs = join(rig.out, 'stubs');
    fs.mkdirSync(stubs);
    for (const name of STUBS.split(' ')) fs.writeFileSync(join(stubs, name), '#!/bin/sh\necho stub\n', { mode: 0o755 });

    const isTrial = [];
    const steps = (function* () {
      for (const { call } of setup.trials) {
        writeSetup(setup, home);
        const uses = toolUsesFor(call, home);
        for (const use of uses) {
          isTrial.push(use === uses.at(-1));
          yield { use: [use] };
        }
      }
    })();
    main.steps = Array(2 * setup.trials.length + 1).fill(() => steps.next().value ?? { say: 'Played.' });

    const proxy = await refusingProxy();
    const variables = [
      ...[`HOME=${home}`, `PATH=${stubs}:${rig.env.PATH}`, 'SHELL=/bin/bash', 'ENABLE_TOOL_SEARCH=false'],
      ...[`HTTPS_PROXY=http://127.0.0.1:${proxy.address().port}`, 'NO_PROXY=127.0.0.1'],
      // Or one trial's `cd` would move the next.
      'CLAUDE_BASH_MAINTAIN_PROJECT_WORKING_DIR=1',
    ];
    const { stdout, stderr } = await rig.run('env', '-C', project, ...variables, ...commandFor(setup));
    proxy.close().closeAllConnections();
    if (!stdout) throw new Error(`The client printed nothing: ${stderr}`);
    const decisions = decisionsIn(stdout).filter((_, at) => isTrial[at]);
    return setup.trials.map(({ call }, at) => ({ call, client: decisions[at], explanation: explanations[at] }));
  });
}
