import type { AgentInfo, On, SessionUsage, TurnCompleteReason, TurnStepChunk, TurnStepResult } from 'claude-code';
import { type Engine, mock } from 'claude-code/testing';
import type { ListedAgent } from '../hooks/crew.ts';

export const SONNET = 'claude-sonnet-5-5';
export const HAIKU = 'claude-haiku-5-5';

type Step = { agentId?: string; model?: string; serverTools?: Record<string, string> };
type Call = 'ui.status' | 'session.usage' | 'agent.list';

const NO_TOKENS = { input_tokens: 0, output_tokens: 0, cache_read_input_tokens: 0, cache_creation_input_tokens: 0 };

/** Stands in for the client: raises its events above the plugin and answers them, and the plugin's calls, beneath. */
export class Client {
  costUsd: number | undefined;
  usageDelayMs = 0;
  listed: ListedAgent[] = [];
  readonly failing = new Set<Call>();
  readonly clock;
  private drawn: string | undefined;
  private reply: Step = {};

  constructor(
    private readonly $: Engine,
    on: On,
  ) {
    this.clock = mock.clock(on);
    this.answerCalls(on);
    this.answerEvents(on);
  }

  async line(): Promise<string | undefined> {
    await this.clock.settle();
    return this.drawn;
  }

  /** A launch in the client's order: the turn starts, then the spawn resolves. */
  async launch(agentId: string, type: string, model = HAIKU) {
    await this.startTurn(agentId);
    return this.spawn(agentId, type, model);
  }

  /** The type `forbidden` is denied. */
  spawn(agentId: string, subagentType: string, model = HAIKU) {
    return this.$.agent.spawn({
      tool_use_id: agentId,
      prompt: 'Look around.',
      description: 'Look',
      subagentType,
      provider: { plugin: 'engine', tier: 'core' },
      model,
      parentModel: SONNET,
      background: true,
      fork: false,
    });
  }

  startTurn(agentId?: string) {
    return this.$.turn.start({ turnId: 'turn', text: 'Go on.', agentId });
  }

  /** Always asks for Opus; `model` is who answers. `serverTools` maps the id of a use to the tool's name. */
  async step(step: Step) {
    this.reply = step;
    const request = { turnId: 'turn', index: 0, model: 'claude-opus-5-5', messageCount: 1, agentId: step.agentId };
    const stream = this.$.turn.step(request);
    const chunks: TurnStepChunk[] = [];
    for (;;) {
      const item = await stream.next();
      if (item.done) return { chunks, result: item.value };
      chunks.push(item.value);
    }
  }

  endTurn(agentId?: string, reason: Exclude<TurnCompleteReason, 'refusal'> = 'answer') {
    const isAborted = reason === 'aborted';
    return this.$.turn.complete({ turnId: 'turn', answer: 'Done.', durationMs: 1, isAborted, reason, agentId });
  }

  endSession(reason: 'clear' | 'resume') {
    return this.$.session.end({ reason, sessionId: 'old', resume: { id: 'old' } });
  }

  startSession(source: 'compact' | 'resume') {
    return this.$.classic.SessionStart({ source });
  }

  private answerCalls(on: On): void {
    on('ui.status', (_$, e) => {
      if (this.failing.has('ui.status')) return { deny: 'out of order' };
      this.drawn = e.text;
      return { value: undefined };
    });
    on('session.usage', async () => {
      if (this.failing.has('session.usage')) return { deny: 'out of order' };
      const cost = this.costUsd === undefined ? undefined : { usd: this.costUsd };
      if (this.usageDelayMs > 0) await this.clock.sleep(this.usageDelayMs);
      return { value: { cost } as SessionUsage };
    });
    on('agent.list', () =>
      this.failing.has('agent.list') ? { deny: 'out of order' } : { value: this.listed as AgentInfo[] },
    );
  }

  private answerEvents(on: On): void {
    const reply = () => this.reply;
    on('agent.spawn', (_$, e) =>
      e.subagentType === 'forbidden' ? { deny: 'not allowed' } : { agentId: e.tool_use_id, model: e.model ?? SONNET },
    );
    on('turn.start', (_$, e) => ({ turnId: e.turnId }));
    on('turn.step', async function* () {
      yield { kind: 'text', index: 0, text: 'Done.' };
      return stepResult(reply());
    });
    on('turn.complete', (_$, e) => ({ text: e.answer }));
    on('session.end', (_$, e) => ({ sessionId: e.sessionId }));
    on('classic.SessionStart', () => ({}));
  }
}

export function stepResult({ model, serverTools }: Step): TurnStepResult {
  const uses = Object.entries(serverTools ?? {}).map(([id, name]) => ({ id, name, input: {}, startedAt: 0 }));
  return {
    turnId: 'turn',
    index: 0,
    answer: 'Done.',
    toolUses: [],
    ...(serverTools && { serverToolUses: uses }),
    stopReason: model ? 'end_turn' : null,
    usage: model ? { ...NO_TOKENS, model } : null,
  };
}
