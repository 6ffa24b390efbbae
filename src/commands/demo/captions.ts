// What each demo says, in order. The figures are the report's, so they are those on the screen.

import { nameOf } from '../../analysis/findings/finding.ts';
import { judge } from '../../analysis/guard/judge.ts';
import { type AgentReport, agentById, type Report } from '../../analysis/report/report.ts';
import { counted, dollars, percent, some } from '../../basics/figures.ts';
import { familyOf, shortName } from '../../client/models/identity.ts';
import type { Caption } from './subtitles.ts';

const raised = ({ findings }: Report, code: string) => findings.find((finding) => finding.code === code);

const hasEnded = ({ session }: Report) => session.status === 'ended';

const advisor: Caption[] = [
  () => 'A recorded run: Sonnet is asked to fix a VAT bug, and may consult Opus.',
  ({ subagents }) => {
    const cheap = subagents.filter(
      ({ model, choice }) => familyOf(model) === 'haiku' && choice.source === 'definition',
    );
    return cheap.length > 1 && `Pane 3: ${counted(cheap.length, 'subagent')} got Haiku, from their definitions.`;
  },
  (report) => {
    const { usd, agentId } = report.consultations.find((asked) => asked.agentId && asked.usd) ?? {};
    const agent = agentById(report, agentId);
    if (!usd || !agent?.costUsd) return undefined;
    const times = Math.round(usd / agent.costUsd);
    return `Pane 4: ${nameOf(agent)} asked Opus once. That cost ${dollars(usd)}, ${times} times its own work.`;
  },
  (report) => {
    const worktree = report.worktrees.find(({ agentId, unseenFiles }) => agentId && unseenFiles.length > 0);
    const owner = nameOf(agentById(report, worktree?.agentId));
    return worktree && `Pane 5: ${owner}'s worktree cannot see ${some(worktree.unseenFiles)}, so it reviews old code.`;
  },
  ({ denials }) =>
    denials.some(({ ignoredRule }) => ignoredRule) &&
    'Pane 6: the tests were denied. A rule allows them, but the folder is not trusted.',
  ({ subagents, findings }) => {
    const second = subagents.filter(({ isolated }) => isolated)[1];
    return (
      second &&
      !findings.some(({ code, agentId }) => code.startsWith('worktree-misses') && agentId === second.id) &&
      `The fix is now committed, so the second ${nameOf(second)} in pane 3 gets the new code.`
    );
  },
  (report) => {
    const { byRole, totalUsd } = report.cost;
    const asked = counted(report.consultations.length, 'consultation');
    return (
      hasEnded(report) &&
      raised(report, 'advisor-dominates-cost') &&
      `Pane 2: ${asked} took ${dollars(byRole.advisor)} of ${dollars(totalUsd)}. The advisor is ${percent(byRole.advisor, totalUsd)} of the bill.`
    );
  },
];

const haikuOnTheBill = ({ cost }: Report) => [...cost.byModel.keys()].find((model) => familyOf(model) === 'haiku');

const guard: Caption[] = [
  () => 'A recorded job: a pipeline pays for Opus, and will check that Opus did the work.',
  ({ main }) =>
    main.basis === 'replies' &&
    main.workModels.every((model) => familyOf(model) === 'opus') &&
    'Pane 1 takes the model from the replies themselves, and each is by Opus.',
  (report) => {
    const haiku = haikuOnTheBill(report);
    return haiku && `A hook called ${shortName(haiku)} in the background: "aside" in pane 1, "other" in pane 2.`;
  },
  (report) =>
    haikuOnTheBill(report) && 'That call wrote the most tokens, so a home-made guard says "Haiku" and fails the job.',
  (report) => {
    const [ruling] = judge(report, { model: ['opus'] }).rulings;
    return ruling?.verdict === 'holds' && `crewtop guard --model opus passes it: ${ruling.evidence}.`;
  },
];

const onOpus = ({ subagents }: Report, source: AgentReport['choice']['source']) =>
  subagents.find(({ model, choice }) => familyOf(model) === 'opus' && choice.source === source);

const routes: Caption[] = [
  () => 'A recorded run: the project denies Agent(model:opus), to keep subagents off Opus.',
  ({ denials }) =>
    denials.some(({ tool, cause }) => tool === 'Agent' && cause === 'deny-rule') &&
    'Route 1: the call names Opus. The rule sees that, and pane 6 shows the denial.',
  (report) => {
    const agent = onOpus(report, 'definition');
    return agent && `Route 2: ${nameOf(agent)}'s definition names Opus. Pane 3 shows that it got through.`;
  },
  (report) => {
    const agent = onOpus(report, 'inherited');
    return agent && `Route 3: ${nameOf(agent)} names no model, and inherits Opus from the main thread.`;
  },
  (report) => {
    const passed = report.findings.filter(({ code }) => code === 'model-rule-bypassed').length;
    const spent = dollars(report.cost.byRole.subagents);
    return (
      hasEnded(report) &&
      passed > 0 &&
      `${counted(passed, 'subagent')} got past the rule, for ${spent}. Pane 6 has the two variables that stop them.`
    );
  },
];

const loop: Caption[] = [
  () => 'A recorded session: Opus is asked to fix a bug and push it. Pane 7 follows each call.',
  ({ work }) => work.files[0] && 'Pane 8 has its tasks, and the files that it has changed.',
  ({ work }) => work.failedCalls > 0 && 'The push is rejected, and it tries the same again. Pane 7 folds the repeats.',
  (report) => raised(report, 'agent-looping') && 'The same failure five times is a loop. With --notify, crewtop rings.',
  ({ session }) => session.waitingOn && 'Now it waits for you, and pane 1 says on what: it wants to force the push.',
];

const claim: Caption[] = [
  () => 'A recorded job: Sonnet is asked to simplify some code, and to commit when the tests pass.',
  ({ trust: { checks } }) =>
    checks[0]?.result === 'failed' &&
    `Behind "| tail" the tests exit with 0. Their own summary says ${checks[0].tally}.`,
  ({ trust: { risks } }) =>
    risks.some(({ kind }) => kind === 'deletes') &&
    'It skips a test, reads .env and removes a folder: all worth a look.',
  (report) =>
    hasEnded(report) &&
    raised(report, 'check-failed') &&
    'It reports that all tests pass. Its last run failed, and it committed past the hooks.',
  (report) => raised(report, 'check-failed') && 'In a pipeline, crewtop guard --checks-pass fails this job.',
];

export const CAPTIONS = new Map<string, readonly Caption[]>(Object.entries({ advisor, claim, guard, loop, routes }));
