import { isOver } from '../session/status.ts';
import type { RunCheck } from './finding.ts';

export const checkFailed: RunCheck = ({ run: { trust, session }, quote }) => {
  const hasEnded = session.status === 'idle' || (isOver(session.status) && session.outcome !== undefined);
  const failed = trust.checks.findLast(({ result, standing }) => result === 'failed' && standing === 'current');
  if (!hasEnded || !failed) return [];
  const { command, tally, agentId, at, callId } = failed;
  return [
    {
      subject: callId,
      message: `The turn ended on a failed check: ${quote(command)}${tally ? ` (${tally})` : ''}.`,
      evidence: 'It failed after the last edit, and no later pass covers it.',
      fix: 'Ask the agent to make it pass, and to run it again. crewtop guard --checks-pass fails a job that ends like this.',
      agentId,
      at,
    },
  ];
};
