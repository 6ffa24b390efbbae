// A run and its project with one mark in every text that came from a person, a file or the conversation.
import { reportOf, workspaceOf } from './pipeline.js';
import { definition, launch, OPUS, START, toolUse, transcript } from './records.js';

export function markedWorkspace(mark) {
  const root = `/home/${mark}`;
  const worktree = (name) => ({
    name,
    path: `${root}/.claude/worktrees/${name}`,
    branch: mark,
    createdAt: START + 60_000,
    inUse: false,
    unseenCount: 1,
    unseenCommits: [{ hash: 'abc1234', subject: mark, at: START }],
  });
  const workspace = workspaceOf({
    root,
    trusted: false,
    trustFile: `${root}/.claude.json`,
    project: {
      model: 'opus',
      advisorModel: 'opus',
      autoMode: {},
      env: { DISABLE_TELEMETRY: '1', CLAUDE_CODE_SUBAGENT_MODEL: 'haiku' },
      permissions: {
        allow: ['Bash(make *)', `Write(${mark})`, `Read(${mark})`],
        deny: ['Agent(model:opus)', `Read(${mark})`],
      },
    },
    agents: [definition('auditor', { model: 'opus', isolation: 'worktree' })],
    droppedFiles: [{ path: `${mark}.json`, fault: 'invalid JSON' }],
    skippedDefinitions: [{ path: `${mark}.md`, fault: 'it has no `name`' }],
    git: {
      checkout: root,
      uncommitted: [{ path: mark, changedAt: START }],
      unpushed: 1,
      worktrees: [worktree('agent-a1'), worktree(mark)],
    },
  });
  const moved = (file) => ({ ...file, path: `${mark}/${file.path}` });
  return { ...workspace, files: workspace.files.map(moved), definitions: workspace.definitions.map(moved) };
}

/** `type` is the subagent's, which `--redact` keeps. */
export function markedReport(mark, { type = 'auditor', ...options } = {}) {
  const t = transcript({ cwd: `/home/${mark}` });
  const agent = t.subagent('a1');
  const denied = (id, command) => [t.call(toolUse(id, 'Bash', { command })), t.denial(id)];
  const main = [
    t.prompt(mark),
    t.title(mark),
    t.call(toolUse('e1', 'Edit', { file_path: mark })),
    t.answer('e1'),
    t.call(launch('c1', type, { description: mark, isolation: 'worktree' })),
    t.launched('c1', 'a1', 'async_launched', { worktreePath: `/home/${mark}/.claude/worktrees/agent-a1` }),
    t.finished('a1'),
    ...denied('b1', `make ${mark}`),
    ...denied('b2', `login ${mark}`),
    t.apiError(`API Error: 429 ${mark}`, { apiErrorStatus: 429 }),
  ];
  const agents = { a1: [agent.call(toolUse('r1', 'Grep', { pattern: mark }), { model: OPUS })] };
  const presence = { kind: 'live', status: 'waiting', waitingFor: `approve ${mark}` };
  return reportOf(main, { agents, presence, workspace: markedWorkspace(mark), ...options });
}
