// Phrases that several outputs share, so that they all say a thing the same way.

import { basename } from 'node:path';
import { counted, markedDollars, some } from '../../basics/figures.ts';
import { isNamedBy, shortName } from '../../client/models/identity.ts';
import { repositoryAround } from '../../client/worktree-paths.ts';
import { nameOf } from '../findings/finding.ts';
import type { Consultation } from '../money/consultations.ts';
import type { Turn } from '../turns/turns.ts';
import type { Shell } from '../work/shells.ts';
import type { ChangedFile } from '../work/work.ts';
import type { ExplainedDenial } from './denials.ts';
import { type AgentReport, agentById, type Report, type WorktreeReport } from './report.ts';

export const modelName = (model: string | undefined): string => (model ? shortName(model) : 'model unknown');

export const whoIs = (report: Report, agentId: string | null | undefined): string => nameOf(agentById(report, agentId));

export const totalInWords = ({ cost }: Report): string => markedDollars(cost.totalUsd, cost.basis);

export const pricesInWords = ({ prices }: Report): string => (prices.isCustom ? 'at your prices' : 'at list price');

/** A part of the total. Where that is a floor, any of its parts may be short too. */
export const partOfCost = ({ cost }: Report, usd: number): string =>
  markedDollars(usd, cost.basis === 'floor' ? 'floor' : 'reported');

export const agentCost = ({ costUsd, costBasis }: AgentReport): string => markedDollars(costUsd, costBasis);

/** A worktree's session belongs to the project that the worktree is in. */
export const projectName = (cwd = ''): string => basename(repositoryAround(cwd) ?? cwd);

export function basisInWords({ cost }: Report): string {
  if (cost.basis === 'reported')
    return cost.totalUsd === cost.reportedUsd ? "the client's own total" : "the client's total, repriced";
  if (cost.basis === 'floor') return `at least this much: ${cost.gaps.join('; ')}`;
  return cost.reportedUsd === undefined ? 'added up from the replies' : "the client's total plus later replies";
}

export function requestInWords({ main }: Report): string | undefined {
  if (main.basis === 'usage') return 'by usage only';
  if (main.basis === 'init') return 'no reply yet';
  if (!main.model || !main.requestedModel) return undefined;
  return isNamedBy(main.requestedModel, main.model) ? 'as requested' : `asked for ${shortName(main.requestedModel)}`;
}

export function consultationsInWords({ consultations, advisor }: Report): string {
  const fromSubagents = consultations.filter(({ agentId }) => agentId).length;
  const count = `${advisor.exact ? '' : 'at least '}${counted(consultations.length, 'consultation')}`;
  return fromSubagents > 0 ? `${count}, ${fromSubagents} from subagents` : count;
}

export function outcomeInWords({ outcome, error }: Consultation): string {
  if (outcome === 'error') return error ? `failed: ${error}` : 'failed';
  return { pending: 'in progress', encrypted: 'encrypted', readable: 'readable', unknown: 'answered' }[outcome];
}

export const callInWords = ({ tool, input }: Pick<ExplainedDenial, 'tool' | 'input'>): string =>
  input ? `${tool}(${input})` : tool;

export const denialInWords = (report: Report, denial: ExplainedDenial): string =>
  `${whoIs(report, denial.agentId)} was denied ${callInWords(denial)}: ${denial.why}.`;

export function blindSpotInWords({ isCheckout, unseenFiles, unseenCount }: WorktreeReport): string {
  if (isCheckout) return 'the session works here';
  const files = unseenFiles.length > 0 && `${counted(unseenFiles.length, 'uncommitted file')}: ${some(unseenFiles)}`;
  const unseen = [unseenCount > 0 && counted(unseenCount, 'commit'), files].filter(Boolean);
  return unseen.length > 0 ? `cannot see ${unseen.join(' and ')}` : 'sees all of your work';
}

export function statusInWords({
  status,
  waitingFor,
  outcome,
}: Pick<Report['session'], 'status' | 'waitingFor' | 'outcome'>): string {
  if (status === 'waiting') return waitingFor ? `waiting for you: ${waitingFor}` : 'waiting for you';
  return status === 'ended' && outcome === 'error' ? 'failed' : status;
}

const WINDOW_NAMES = new Map([
  ['five_hour', '5 hours'],
  ['seven_day', '7 days'],
]);

export const windowName = (window: string): string =>
  WINDOW_NAMES.get(window) ?? window.replace('seven_day', '7 days').replaceAll('_', ' ');

export const linesInWords = ({ added, removed }: ChangedFile): string =>
  added === null ? 'lines unknown' : `+${added} −${removed}`;

export const shellInWords = ({ status, exitCode }: Shell): string =>
  exitCode ? `${status}, exit ${exitCode}` : status;

export const callsInWords = ({ calls, failedCalls }: Pick<Turn, 'calls' | 'failedCalls'>): string =>
  counted(calls, 'call') + (failedCalls > 0 ? `, ${failedCalls} failed` : '');

export const workInWords = ({ work, turns }: Report): string =>
  `${counted(turns.length, 'turn')}, ${callsInWords(work)}`;

export function whatIfInWords({ whatIf, cost }: Report): string | undefined {
  const basis = cost.basis === 'floor' ? 'floor' : 'computed';
  return whatIf && `${markedDollars(whatIf.totalUsd, basis)} in place of ${markedDollars(cost.totalUsd, cost.basis)}`;
}

export const DEEPEST_INDENT = 8;

export const unlistedDenialsInWords = ({ session: { unlistedDenials: count } }: Report): string[] =>
  count > 0 ? [`The result counts ${counted(count, 'denied call')} that the input does not list.`] : [];
