// Coding agents that a shell command starts. Their cost is in no total of the session that ran the command.
import { asksForHelp, subcommandOf } from '../shell/arguments.ts';
import type { SimpleCommand } from '../shell/command.ts';

interface AgentProgram {
  readonly name: string;
  /** The program, or the package that `npx` is given. */
  readonly program: RegExp;
  /** The subcommands that start it, where it needs one. */
  readonly starts?: RegExp;
  /** The subcommands that start nothing, where any other word is a prompt. */
  readonly chores?: RegExp;
}

const AGENT_PROGRAMS: readonly AgentProgram[] = [
  {
    name: 'claude',
    program: /^claude(-code)?$/,
    chores:
      /^(mcp|config|plugins?|doctor|update|upgrade|install|auth|login|logout|setup-token|agents|migrate-installer)$/,
  },
  { name: 'codex', program: /^codex$/, chores: /^(login|logout|mcp|completion|apply|features|sandbox|debug|help)$/ },
  { name: 'gemini', program: /^gemini(-cli)?$/, chores: /^(mcp|extensions?|skills|hooks)$/ },
  { name: 'qwen', program: /^qwen(-code)?$/, chores: /^(mcp|extensions?)$/ },
  { name: 'cursor-agent', program: /^cursor-agent$/, chores: /^(login|logout|status|mcp|update|ls|models)$/ },
  { name: 'aider', program: /^aider(-chat)?$/ },
  { name: 'opencode', program: /^opencode(-ai)?$/, starts: /^run$/ },
  { name: 'goose', program: /^goose$/, starts: /^(run|session)$/ },
  { name: 'droid', program: /^droid$/, starts: /^exec$/ },
];

/** The name of the agent that the command starts. */
export function agentStartedBy({ program, args }: SimpleCommand): string | undefined {
  const withoutVersion = program.split('@')[0] ?? '';
  const agent = AGENT_PROGRAMS.find((row) => row.program.test(withoutVersion));
  if (!agent || asksForHelp(args) || args.join() === '-v') return undefined;
  const starts = agent.starts ? agent.starts.test(subcommandOf(args).name) : !agent.chores?.test(args[0] ?? '');
  return starts ? agent.name : undefined;
}
