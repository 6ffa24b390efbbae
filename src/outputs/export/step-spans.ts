// A span for each reply and each tool call.
import { replacementsFor } from '../../analysis/report/redact.ts';
import { repliesOf } from '../../analysis/report/replies.ts';
import { durationOf } from '../../analysis/summaries/tool-calls.ts';
import { ATTRIBUTE, OPERATION } from './conventions.ts';
import { commonAttributes, type ExportedRun, heldWithin, keyOfThread } from './spans.ts';
import type { RunSpan } from './telemetry.ts';
import { usageAttributes } from './usage.ts';

function replySpans({ report, period }: ExportedRun): RunSpan[] {
  return repliesOf(report).map((reply) => {
    const { id, agentId, role, at, endedAt, model, requestedModel, stop, tokens, usd, adviceUsd } = reply;
    // Until a reply has its stop reason, as it never has in a log alone, its count of output is a placeholder.
    const spending = stop && {
      ...usageAttributes(tokens),
      [ATTRIBUTE.cost]: report.prices.knows(model) ? usd - adviceUsd : undefined,
    };
    return {
      key: `reply ${id}`,
      parentKey: keyOfThread(agentId),
      name: `${OPERATION.reply} ${requestedModel ?? model}`,
      kind: 'client',
      ...heldWithin(period, at, endedAt),
      attributes: {
        ...commonAttributes(report, OPERATION.reply),
        ...spending,
        [ATTRIBUTE.role]: role,
        [ATTRIBUTE.requestModel]: requestedModel,
        [ATTRIBUTE.responseModel]: model,
        [ATTRIBUTE.responseId]: id,
      },
    };
  });
}

function callSpans({ report, period }: ExportedRun): RunSpan[] {
  const calls = report.details.byThread.flat().flatMap((stretch) => stretch.calls);
  const redacted = replacementsFor({ redact: report.redacted })?.public;
  return calls.map((made) => {
    const { call, start, state } = made;
    const tool = redacted?.(call.tool) ?? call.tool;
    const from = start?.at ?? call.at;
    return {
      key: `call ${call.id}`,
      parentKey: keyOfThread(report.threadOwners.get(call.thread)),
      name: `${OPERATION.call} ${tool}`,
      kind: 'internal',
      ...heldWithin(period, from, from + (durationOf(made) ?? 0)),
      errorType: state === 'failed' || state === 'denied' ? state : undefined,
      attributes: {
        ...commonAttributes(report, OPERATION.call),
        [ATTRIBUTE.toolName]: tool,
        [ATTRIBUTE.toolCallId]: call.id,
        [ATTRIBUTE.status]: state,
      },
    };
  });
}

export const stepSpans = (run: ExportedRun): RunSpan[] => [...replySpans(run), ...callSpans(run)];
