import type { AgentInfo, TurnStepResult } from 'claude-code';

export type ListedAgent = Pick<AgentInfo, 'id' | 'type' | 'status' | 'model'>;
export type RunningAgent = { type: string; model?: string };

export type Summary = {
  mainModel?: string;
  consultations: number;
  subagentConsultations: number;
  running: RunningAgent[];
};

type HeardAgent = { type?: string; launchedOn?: string; answeredBy?: string; isInTurn?: boolean };

/** The model that the client names on a reply it made up itself, such as an error notice. */
const SYNTHETIC = '<synthetic>';

/** What the client's events have said so far. An absent `agentId` means the main thread. */
export class Crew {
  private mainModel: string | undefined;
  /** Who asked, by the id of the consultation. */
  private readonly consultations = new Map<string, 'main' | 'subagent'>();
  private readonly agents = new Map<string, HeardAgent>();

  /** Only names the agent: a spawn resolves after the turn has started, so a quick one may already be over. */
  spawned(agentId: string, type: string, model: string): void {
    this.note(agentId, { type, launchedOn: model });
  }

  turnStarted(agentId: string | undefined): void {
    if (agentId) this.note(agentId, { isInTurn: true });
  }

  turnEnded(agentId: string | undefined): void {
    if (agentId) this.note(agentId, { isInTurn: false });
  }

  stepped(agentId: string | undefined, { usage, serverToolUses = [] }: TurnStepResult): void {
    for (const { id, name } of serverToolUses) {
      if (name === 'advisor' && !this.consultations.has(id)) this.consultations.set(id, agentId ? 'subagent' : 'main');
    }
    if (!usage?.model || usage.model === SYNTHETIC) return;
    if (agentId) this.note(agentId, { answeredBy: usage.model });
    else this.mainModel = usage.model;
  }

  /** Keeps the agents that are at work, because a background one carries on after /clear. */
  reset(): void {
    this.mainModel = undefined;
    this.consultations.clear();
    for (const [id, agent] of this.agents) {
      if (!agent.isInTurn) this.agents.delete(id);
    }
  }

  summary(listed: readonly ListedAgent[]): Summary {
    return {
      mainModel: this.mainModel,
      consultations: this.consultations.size,
      subagentConsultations: [...this.consultations.values()].filter((asker) => asker === 'subagent').length,
      running: this.running(new Map(listed.map((agent) => [agent.id, agent]))),
    };
  }

  /**
   * The events lead, as the client's list omits workflow agents and is late to show an end. The list adds what
   * they miss: an agent that waits between turns for its own background work, or that started unheard.
   */
  private running(listed: ReadonlyMap<string, ListedAgent>): RunningAgent[] {
    return [...new Set([...this.agents.keys(), ...listed.keys()])].flatMap((id) => {
      const heard = this.agents.get(id);
      const entry = listed.get(id);
      const isRunning = entry?.status === 'waiting' || (heard?.isInTurn ?? entry?.status === 'running');
      // A loop that was neither spawned nor listed is the client's own housekeeping.
      const type = heard?.type ?? entry?.type;
      if (!isRunning || type === undefined) return [];
      return [{ type, model: heard?.answeredBy ?? heard?.launchedOn ?? entry?.model }];
    });
  }

  private note(agentId: string, facts: HeardAgent): void {
    this.agents.set(agentId, { ...this.agents.get(agentId), ...facts });
  }
}
