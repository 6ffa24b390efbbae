import type { Consultation } from '../../analysis/money/consultations.ts';
import { agentById } from '../../analysis/report/report.ts';
import { outcomeInWords, whoIs } from '../../analysis/report/words.ts';
import { clock, counted, duration, exactDollars, tokenCount } from '../../basics/figures.ts';
import { promptSize } from '../../client/models/tokens.ts';
import { fieldLabel, WrappedField } from '../components/field.tsx';
import { LongText } from '../components/long-text.tsx';
import { Page } from '../components/page.tsx';
import { useScreen } from '../hooks/use-screen.ts';
import { bold, DIM, dim, dotted, type Line, line, paragraph } from '../text/line.ts';
import { markdownLines } from '../text/markdown.ts';
import { ERROR, modelLabel } from '../text/marks.ts';
import type { RunViewProps } from '../view-props.ts';

const NO_TEXT = {
  pending: 'In progress.',
  encrypted: 'Encrypted: only the model that asked can read it.',
  unknown: 'The input shows only that it was billed.',
  readable: 'Its text is not kept, and there is no file to read it from.',
};

function factsOf({ at, answeredAt, model, tokens, usd }: Consultation): Line[] {
  const took = at > 0 && answeredAt !== undefined && dim(`answered in ${duration(answeredAt - at)}`);
  const sizes = tokens && `read ${tokenCount(promptSize(tokens))} tokens, wrote ${tokenCount(tokens.output)}`;
  return [
    line(fieldLabel('asked'), dotted(at > 0 ? clock(at) : 'at a time not recorded', took)),
    line(fieldLabel('advisor'), dotted(modelLabel(model), sizes)),
    line(fieldLabel('cost'), usd === undefined ? dim('not recorded') : exactDollars(usd)),
  ];
}

interface ConsultationSectionProps {
  readonly number: number;
  readonly asked: Consultation;
  readonly isFirst: boolean;
  readonly isRedacted: boolean;
}

function ConsultationSection({ number, asked, isFirst, isRedacted }: ConsultationSectionProps) {
  const { host } = useScreen();
  const advice = (width: number): Line[] => {
    const lead = fieldLabel('advice');
    if (asked.outcome === 'error') return paragraph(outcomeInWords(asked), width, ERROR, lead);
    if (asked.outcome === 'readable' && isRedacted) return [line(lead, dim('Hidden by --redact.'))];
    const text = asked.outcome === 'readable' ? host.readAdvice(asked) : undefined;
    if (text === undefined) return paragraph(NO_TEXT[asked.outcome], width, DIM, lead);
    return [[], ...markdownLines(text, width)];
  };
  return (
    <LongText
      heading={`Consultation ${number}`}
      isFirst={isFirst}
      lines={(width) => [...factsOf(asked), ...advice(width)]}
    />
  );
}

/** Everything that one thread asked the advisor, the latest first. */
export function AdviceDetails({
  shown: { report },
  size,
  agentId,
}: RunViewProps & { readonly agentId: string | null }) {
  const own = report.consultations.filter((asked) => asked.agentId === agentId);
  const task = agentById(report, agentId)?.description;
  return (
    <Page
      title={bold('Advisor')}
      summary={`${counted(own.length, 'consultation')} by ${whoIs(report, agentId)}`}
      size={size}
    >
      <WrappedField label="its task" value={task} />
      {own
        .map((asked, index) => (
          <ConsultationSection
            key={asked.id}
            number={index + 1}
            asked={asked}
            isFirst={!task && index === own.length - 1}
            isRedacted={report.redacted}
          />
        ))
        .reverse()}
    </Page>
  );
}
