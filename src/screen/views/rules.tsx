import { useEffect, useState } from 'react';
import type { ListedRule, RuleListing } from '../../analysis/permissions/listing.ts';
import type { RuleProposal } from '../../analysis/permissions/proposals.ts';
import { counted } from '../../basics/figures.ts';
import { Field, WrappedField } from '../components/field.tsx';
import { Page } from '../components/page.tsx';
import { Panel } from '../components/panel.tsx';
import { Paragraph } from '../components/paragraph.tsx';
import { Section } from '../components/section.tsx';
import { TableList } from '../components/table-list.tsx';
import { WithPreview } from '../components/with-preview.tsx';
import type { Size } from '../geometry.ts';
import { useFilter } from '../hooks/use-filter.ts';
import { useKeys } from '../hooks/use-keys.tsx';
import { useList } from '../hooks/use-list.ts';
import { useScreen } from '../hooks/use-screen.ts';
import { tableLayout } from '../preview-layout.ts';
import type { Column } from '../text/columns.ts';
import { BOLD, bold, DIM, dim, dotted, span } from '../text/line.ts';
import { WARNING } from '../text/marks.ts';
import { timeNear } from '../text/times.ts';
import type { RunViewProps } from '../view-props.ts';

const LIST_WIDTH = 64;

/** `key` is its place in the listing, since `--redact` makes rules look alike. */
type Row = (ListedRule | RuleProposal) & { readonly key: string };

const isProposal = (row: ListedRule | RuleProposal): row is RuleProposal => 'approvals' in row;

function stateOf(row: Row) {
  if (isProposal(row)) return bold(`saves ${row.approvals}`);
  return row.state === 'active' ? row.note && dim('wide') : span(row.state, WARNING);
}

const COLUMNS: Column<Row>[] = [
  { cell: (row) => (isProposal(row) ? bold('+ add') : row.behaviour) },
  { heading: 'rule', cell: ({ rule }) => rule, atLeast: 28 },
  { cell: stateOf },
  {
    heading: 'uses',
    cell: (row) => !isProposal(row) && (row.uses > 0 ? String(row.uses) : dim('0')),
    align: 'right',
    expendable: 1,
  },
  { heading: 'file', cell: (row) => !isProposal(row) && dim(row.file), expendable: 2 },
];

interface PreviewProps {
  readonly row: Row;
  readonly listing: RuleListing;
  readonly now: number;
  readonly size: Size;
}

function RulePreview({ row, listing, now, size }: PreviewProps) {
  if (isProposal(row))
    return (
      <Page title={bold('Proposed rule')} size={size}>
        <Paragraph text={row.rule} style={BOLD} />
        <Paragraph
          text={`It would have saved ${counted(row.approvals, 'prompt')}. Press y, and paste it into permissions.allow in ${listing.fileForProposals}.`}
        />
        <Section heading="You approved">
          {[...new Set(row.examples)].map((example) => (
            <Paragraph key={example} text={example} />
          ))}
        </Section>
      </Page>
    );
  const { rule, behaviour, file, state, note, uses, lastUsedAt } = row;
  return (
    <Page title={bold(`Rule in ${behaviour}`)} size={size}>
      <Paragraph text={rule} style={BOLD} />
      <WrappedField label="file" value={file} />
      <WrappedField label={state} value={note} style={state === 'active' ? undefined : WARNING} />
      <Field
        label="matches"
        value={dotted(counted(uses, 'call'), lastUsedAt ? `last ${timeNear(lastUsedAt, now)}` : undefined)}
      />
    </Page>
  );
}

/** The listing, or why there is none. It is read once each time the view opens. */
function useRuleListing(sessionId: string | undefined): RuleListing | string {
  const { host } = useScreen();
  const [listing, setListing] = useState<RuleListing | string>("Reading the project's sessions…");
  useEffect(() => {
    let isWanted = true;
    void host
      .readRules?.(sessionId ?? '')
      .then((found) => isWanted && setListing(found ?? "This run's project is not on this machine."));
    return () => {
      isWanted = false;
    };
  }, [host, sessionId]);
  return listing;
}

/** The permission rules of the session's project, under those that would have saved it the most prompts. */
export function RulesView({ shown, size }: RunViewProps) {
  const { copy } = useScreen();
  const read = useRuleListing(shown.report.session.id);
  const listing = typeof read === 'string' ? undefined : read;
  const filter = useFilter();
  const rows = [...(listing?.proposals ?? []), ...(listing?.rules ?? [])]
    .map((row, at): Row => ({ ...row, key: String(at) }))
    .filter((row) =>
      filter.matches(isProposal(row) ? row.rule : [row.rule, row.behaviour, row.state, row.file].join(' ')),
    );
  const layout = tableLayout(size, rows.length, LIST_WIDTH);
  const list = useList(rows, { keyOf: ({ key }) => key, height: layout.rows });
  const { selected } = list;
  useKeys({ copyRule: !shown.report.redacted && selected && (() => copy(JSON.stringify(selected.rule), 'the rule.')) });
  const summary = dotted(
    filter.label,
    listing && dim(counted(listing.rules.length, 'rule')),
    listing && dim(`${listing.mode} mode`),
  );
  const nothing = filter.noMatch ?? 'No settings file has a permission rule.';
  return (
    <WithPreview
      layout={layout}
      preview={(area) =>
        selected && listing && <RulePreview row={selected} listing={listing} now={shown.now} size={area} />
      }
    >
      <Panel title={bold('Permission rules')} size={layout.list} summary={summary} note={list.note}>
        {rows.length === 0 && <Paragraph text={typeof read === 'string' ? read : nothing} style={DIM} />}
        <TableList list={list} columns={COLUMNS} />
      </Panel>
    </WithPreview>
  );
}
