import { expect, test } from 'vitest';
import { SessionFacts } from '../../src/analysis/session/session-facts.ts';
import { summariserOf } from '../../src/analysis/summaries/summariser.ts';
import { RecordReader } from '../../src/client/records/reader.ts';
import { SESSION, toolUse, transcript } from '../support/records.js';

function growing() {
  const [t, facts] = [transcript(), new SessionFacts()];
  const reader = new RecordReader({ path: 'input', stretchRecords: 10 }, facts.add);
  let offset = 0;
  const add = (...records) => {
    for (const record of records) reader.record(record, offset++);
    const summariser = summariserOf(facts.factsOf('transcript', SESSION));
    summariser.update([]);
    return summariser.entries.map(({ summary }) => summary);
  };
  const steps = Array.from({ length: 50 }, (_, n) => [
    t.call(toolUse(`c${n}`, 'Read')),
    ...(n === 7 ? [] : [t.answer(`c${n}`)]),
  ]);
  return { t, add, before: add(t.prompt(), ...steps.flat()) };
}

const changed = (before, after) => after.flatMap((summary, index) => (summary === before[index] ? [] : index));

test('a new reply has only its own stretch summarised', () => {
  const { t, add, before } = growing();
  expect(before).toHaveLength(10);
  expect(changed(before, add(t.reply()))).toEqual([9]);
});

test("a late result has its call's stretch summarised again", () => {
  const { t, add, before } = growing();
  expect(changed(before, add(t.answer('c7')))).toEqual([1, 9]);
});
