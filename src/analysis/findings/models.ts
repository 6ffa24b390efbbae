import { counted } from '../../basics/figures.ts';
import { groupBy, sum } from '../../basics/lists.ts';
import { shortName } from '../../client/models/identity.ts';
import { tokenTotal } from '../../client/models/tokens.ts';
import { mainModel, requestedMainModel } from '../../client/settings/main-model.ts';
import { isCovered } from '../money/books.ts';
import type { Charge } from '../money/charges.ts';
import { ofType } from '../session/marks.ts';
import { nameOf, type ProjectCheck, type RunCheck } from './finding.ts';

export const modelDowngraded: RunCheck = ({ run: { downgrade, subagents } }) => {
  if (!downgrade) return [];
  const { agentId, at, replyId, wasAsked } = downgrade;
  const [model, from] = [shortName(downgrade.model), shortName(downgrade.from)];
  const who = agentId ? `for ${nameOf(subagents.find(({ id }) => id === agentId))}` : 'on the main thread';
  return [
    {
      message: wasAsked
        ? `${model} answered ${who}, but ${from} was asked for.`
        : `${model} took over from ${from} ${who}.`,
      evidence: `Reply ${replyId} is by ${downgrade.model}. No fallback, /model, plan mode or skill is recorded before it.`,
      fix: `Check any gateway in ANTHROPIC_BASE_URL and the ANTHROPIC_DEFAULT_*_MODEL variables, then redo that work with --model ${downgrade.from}.`,
      agentId,
      at,
    },
  ];
};

export const modelFallback: RunCheck = ({ run }) =>
  [...groupBy(ofType(run.marks, 'fallback'), ({ from, to }) => `${shortName(from)} to ${shortName(to)}`)].map(
    ([pair, marks]) => {
      const { reason, at, thread } = marks[0] ?? {};
      // One fallback may be told both inside its reply and in a row of its own.
      const inReplies = marks.filter(({ inReply }) => inReply).length;
      return {
        subject: pair,
        message: `The client fell back from ${pair}${reason ? ` (${reason})` : ''}.`,
        evidence: `It recorded ${counted(Math.max(inReplies, marks.length - inReplies), 'fallback')} between these models.`,
        fix: /refus/.test(reason ?? '')
          ? 'The session stays on the fallback after a refusal: switch back with /model.'
          : 'To fail instead of changing model, remove --fallback-model and the fallbackModel setting.',
        agentId: thread,
        at,
      };
    },
  );

export const modelUnpriced: RunCheck = ({ run: { cost, prices } }) => {
  const unpricedIn = ({ model, billedAs }: Charge) => (prices.knows(model) ? billedAs : model);
  const unpriced = cost.charges
    .filter((charge) => !prices.knows(unpricedIn(charge)) && tokenTotal(charge.tokens) > 0)
    .map((charge) => ({ ...charge, model: unpricedIn(charge) }));
  return [...groupBy(unpriced, ({ model }) => shortName(model))].map(([name, charges]) => {
    const model = charges[0]?.model ?? name;
    const counts = charges.every(isCovered) ? "only the client's own figure counts it" : 'the total leaves it out';
    return {
      subject: name,
      message: `There is no price for ${name}, so ${counts}.`,
      evidence: `${counted(sum(charges, ({ replies }) => replies) || 1, 'request')} went to ${model}, which is in no price table.`,
      fix: `Give its dollars per million tokens with --prices FILE: {"overrides":{"${model}":{"input":0,"output":0,"cacheRead":0,"cacheWrite5m":0,"cacheWrite1h":0}}}`,
      at: charges[0]?.at,
    };
  });
};

export const mainModelUnpinned: ProjectCheck = ({ workspace }) =>
  (requestedMainModel(workspace) ?? mainModel(workspace))
    ? []
    : [
        {
          message: 'No main model is named, so each account and client release picks its own.',
          evidence: 'No settings file has "model", and ANTHROPIC_MODEL is not set.',
          fix: 'Add "model": "sonnet" (or another) to .claude/settings.json.',
        },
      ];
