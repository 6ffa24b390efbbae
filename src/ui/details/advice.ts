import { clock, counted, duration, exactDollars, tokenCount } from '../../basics/figures.ts';
import { plainLines } from '../../basics/plain.ts';
import { promptSize } from '../../models/tokens.ts';
import { agentById, type Report } from '../../report/report.ts';
import { outcomeInWords, whoIs } from '../../report/words.ts';
import type { Consultation } from '../../session/consultations.ts';
import { bold, DIM, dim, dotted, type Line } from '../draw/line.ts';
import { ERROR, modelLabel } from '../draw/marks.ts';
import { field, type Page, prose, section, textField } from './page.ts';

export type AdviceReader = (consultation: Consultation) => string | undefined;

const NO_TEXT = {
  pending: 'In progress.',
  encrypted: 'Encrypted: only the model that asked can read it.',
  unknown: 'The input shows only that it was billed.',
  readable: 'Its text is not kept, and there is no file to read it from.',
};

function adviceLines({ redacted }: Report, asked: Consultation, width: number, read: AdviceReader): Line[] {
  if (asked.outcome === 'error') return textField('advice', outcomeInWords(asked), width, ERROR);
  if (asked.outcome === 'readable' && redacted) return field('advice', dim('Hidden by --redact.'));
  const text = asked.outcome === 'readable' ? read(asked) : undefined;
  if (text === undefined) return textField('advice', NO_TEXT[asked.outcome], width, DIM);
  return [[], ...plainLines(text).flatMap((words) => prose(words, width))];
}

function consultationLines(report: Report, asked: Consultation, width: number, read: AdviceReader): Line[] {
  const { at, answeredAt, model, tokens, usd } = asked;
  const took = at > 0 && answeredAt !== undefined && dim(`answered in ${duration(answeredAt - at)}`);
  return [
    ...field('asked', dotted(at > 0 ? clock(at) : 'at a time not recorded', took)),
    ...field('advisor', model && modelLabel(model)),
    ...field('read', tokens && `${tokenCount(promptSize(tokens))} tokens`),
    ...field('wrote', tokens && `${tokenCount(tokens.output)} tokens`),
    ...field('cost', usd === undefined ? dim('not recorded') : exactDollars(usd)),
    ...adviceLines(report, asked, width, read),
  ];
}

/** Everything that one thread asked the advisor, the latest first. */
export function advicePage(report: Report, agentId: string | null, width: number, read: AdviceReader): Page {
  const asked = report.consultations.filter((consultation) => consultation.agentId === agentId);
  return {
    title: dotted(bold('Advisor'), `${counted(asked.length, 'consultation')} by ${whoIs(report, agentId)}`),
    lines: [
      ...field('asked by', agentId ? whoIs(report, agentId) : 'the main thread'),
      ...textField('its task', agentById(report, agentId)?.description, width),
      ...asked
        .map((one, index) =>
          section(`Consultation ${index + 1}`, width, (room) => consultationLines(report, one, room, read)),
        )
        .reverse()
        .flat(),
    ],
  };
}
