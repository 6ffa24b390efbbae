import { FAMILIES } from '../../client/models/identity.ts';
import { Page } from '../components/page.tsx';
import { Paragraph } from '../components/paragraph.tsx';
import { Section } from '../components/section.tsx';
import { TextLine } from '../components/text-line.tsx';
import { ACTIONS, type Action, KEYS } from '../keys.ts';
import { bold, dim, fitted, joined, type Line, line, span } from '../text/line.ts';
import { AGENT_MARKS, DENIAL_MARK, modelLabel, SEVERITY_MARKS } from '../text/marks.ts';
import type { ViewProps } from '../view-props.ts';

const TERM_WIDTH = 13;

const SIGNS: [sign: Line, meaning: string][] = [
  [span('$'), "the client's own total"],
  [span('≈$'), 'added up from the replies, without housekeeping'],
  [span('≥$'), 'at least this much: something is missing'],
  [span('$?'), 'not known'],
  [joined(' ', Object.values(AGENT_MARKS)), `a subagent is ${Object.keys(AGENT_MARKS).join(', ')}`],
  [joined(' ', [...Object.values(SEVERITY_MARKS), DENIAL_MARK]), 'error, warning, note, denied call'],
];

function KeyList({ actions }: { readonly actions: readonly Action[] }) {
  return actions.map((action) => (
    <Paragraph key={action} lead={fitted(bold(KEYS[action].label), TERM_WIDTH)} text={KEYS[action].help} />
  ));
}

interface HelpProps extends ViewProps {
  /** Those that apply in the view from which the help was opened. */
  readonly actions: readonly Action[];
}

export function Help({ size, actions }: HelpProps) {
  const colours = joined(
    ' ',
    FAMILIES.map((family) => modelLabel(family)),
  );
  return (
    <Page title={bold('Help')} size={size}>
      <Section heading="Keys here" isFirst>
        <KeyList actions={actions} />
      </Section>
      <Section heading="Keys elsewhere">
        <KeyList actions={ACTIONS.filter((action) => !actions.includes(action))} />
      </Section>
      <Section heading="Mouse">
        <Paragraph text="The wheel scrolls. A click focuses a pane and selects a row, and a second click opens it. Hold Shift to select text." />
      </Section>
      <Section heading="Signs">
        {SIGNS.map(([sign, meaning]) => (
          <Paragraph key={meaning} lead={fitted(sign, TERM_WIDTH)} text={meaning} />
        ))}
        <TextLine text={line(colours, dim('  one colour each'))} />
      </Section>
    </Page>
  );
}
