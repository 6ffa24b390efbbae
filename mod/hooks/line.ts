import type { RunningAgent, Summary } from './crew.ts';
import { printable, shortModel } from './names.ts';

const MAX_NAMED_AGENTS = 2;

/** The line under the prompt, or `undefined` while there is nothing to say. */
export function formatLine(summary: Summary, costUsd: number | undefined): string | undefined {
  const parts = [mainPart(summary), advisorPart(summary), runningPart(summary), costPart(costUsd)];
  return parts.filter((part) => part !== undefined).join(' · ') || undefined;
}

function mainPart({ mainModel }: Summary): string | undefined {
  return mainModel === undefined ? undefined : `main ${shortModel(mainModel)}`;
}

function advisorPart({ consultations, subagentConsultations }: Summary): string | undefined {
  if (consultations === 0) return undefined;
  const share = subagentConsultations > 0 ? ` (${subagentConsultations} from subagents)` : '';
  return `advisor ${consultations}${share}`;
}

function runningPart({ running }: Summary): string | undefined {
  if (running.length === 0) return undefined;
  const labels = running.slice(0, MAX_NAMED_AGENTS).map(agentLabel);
  if (running.length > MAX_NAMED_AGENTS) labels.push(`+${running.length - MAX_NAMED_AGENTS}`);
  return `${running.length} running (${labels.join(', ')})`;
}

function agentLabel({ type, model }: RunningAgent): string {
  return model ? `${printable(type)} ${shortModel(model)}` : printable(type);
}

function costPart(usd: number | undefined): string | undefined {
  if (!usd) return undefined;
  return usd < 0.005 ? '<$0.01' : `$${usd.toFixed(2)}`;
}
