import { FAMILIES } from '../../models/identity.ts';
import { type Page, prose, section } from '../details/page.ts';
import { bold, dim, fitted, joined, type Line, line, measure, span } from '../draw/line.ts';
import { AGENT_MARKS, DENIAL_MARK, modelLabel, SEVERITY_MARKS } from '../draw/marks.ts';

export interface KeyHelp {
  readonly label: string;
  readonly help: string;
}

const SIGNS: [sign: Line, meaning: string][] = [
  [span('$'), "the client's own total"],
  [span('≈$'), 'added up from the replies, without housekeeping'],
  [span('≥$'), 'a floor: something is missing'],
  [span('$?'), 'not known'],
  [joined(' ', Object.values(AGENT_MARKS)), Object.keys(AGENT_MARKS).join(', ')],
  [joined(' ', [...Object.values(SEVERITY_MARKS), DENIAL_MARK]), 'error, warning, note, denied call'],
];

function glossary(entries: readonly (readonly [Line, string])[], width: number): Line[] {
  const termWidth = Math.max(...entries.map(([term]) => measure(term))) + 2;
  return entries.flatMap(([term, meaning]) => prose(meaning, width, {}, fitted(term, termWidth)));
}

export const helpPage = (keys: readonly KeyHelp[], width: number): Page => ({
  title: bold('Help'),
  lines: [
    ...section('Keys', width, (room) =>
      glossary(
        keys.map(({ label, help }) => [bold(label), help]),
        room,
      ),
    ).slice(1),
    ...section('Signs', width, (room) => [
      ...glossary(SIGNS, room),
      line(
        joined(
          ' ',
          FAMILIES.map((family) => modelLabel(family)),
        ),
        dim('  one colour each'),
      ),
    ]),
  ],
});
