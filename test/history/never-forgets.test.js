// Whatever happens to a session's files between runs of history, what it has seen was spent.
import fs from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { forAllAsync, pick } from '../support/property.js';
import {
  advice,
  askAdvisor,
  bill,
  HAIKU,
  jsonl,
  launch,
  OPUS,
  SONNET,
  START,
  toolUse,
  transcript,
} from '../support/records.js';
import { scratch } from '../support/scratch.js';
import { historyIn } from './support.js';

const RATES = { [SONNET]: [3, 15], [OPUS]: [5, 25], [HAIKU]: [1, 5] };
const STRENGTH = ['floor', 'computed', 'reported'];
const TITLE_TOKENS = [7, 1];

const usdOf = (model, [input, output]) => (input * RATES[model][0] + output * RATES[model][1]) / 1e6;

/** Plays a client, and knows what it paid. A process's total holds what that process paid, and a title. */
class Client {
  paidUsd = 0;
  prompts = 0;
  consultations = 0;
  #bills = {};
  #count = 0;
  #at = START;

  constructor(home) {
    this.home = home;
    this.files = [home.transcriptPath(), home.subagentPath('a1')];
    this.t = transcript({ cwd: home.cwd });
    this.agent = this.t.subagent('a1');
  }

  #stamped(minutes = 0) {
    this.#at += minutes * 60_000 + 1000;
    return { timestamp: new Date(this.#at).toISOString() };
  }

  #pay(model, tokens) {
    const { costUSD, inputTokens, outputTokens } = this.#bills[model] ?? bill(0);
    this.#bills[model] = bill(costUSD + usdOf(model, tokens), inputTokens + tokens[0], outputTokens + tokens[1]);
    this.paidUsd += usdOf(model, tokens);
  }

  #reply(thread, model, content) {
    const tokens = [10_000 + 100 * this.#count++, 500 + this.#count];
    this.#pay(model, tokens);
    return thread.reply({ model, tokens, content, ...this.#stamped() });
  }

  #append(file, records) {
    const before = fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : '';
    this.home.write(file, before + (/[^\n]$/.test(before) ? '\n' : '') + jsonl(records));
  }

  turn(choice) {
    const { t } = this;
    const [model, id] = [choice % 3 ? SONNET : OPUS, `c${this.#count}`];
    this.prompts++;
    this.hasExited = false;
    this.#append(this.files[0], [
      t.prompt('Go on.', this.#stamped([0, 0, 7, 600][choice % 4])),
      this.#reply(t, model, [toolUse(id, 'Read')]),
      t.answer(id, 'ok', this.#stamped()),
      this.#reply(t, model),
    ]);
  }

  delegate() {
    const { t, agent } = this;
    // A subagent cannot reply between a client's exit and its next start.
    if (this.hasExited) this.turn(1);
    if (!this.hasAgent) {
      this.#append(this.files[0], [this.#reply(t, SONNET, [launch('c', 'mapa')])]);
      this.#append(this.files[0], [t.launched('c', 'a1', 'completed', this.#stamped())]);
    }
    this.hasAgent = true;
    this.#append(this.files[1], [agent.prompt('Brief c', this.#stamped()), this.#reply(agent, HAIKU)]);
  }

  /** The first clients kept a subagent's rows in the main transcript, with no id but their chain. */
  delegateInline(choice) {
    this.turn(choice);
    const inline = this.t.subagent();
    const brief = inline.prompt('Look around.', this.#stamped());
    this.#append(this.files[0], [brief, this.#reply(inline, HAIKU), this.#reply(inline, HAIKU)]);
  }

  /** One reply on three lines, which may straddle a quarter hour. */
  consult(choice) {
    this.turn(choice);
    const id = `consulting${this.#count++}`;
    const blocks = [{ type: 'text', text: 'Let me ask.' }, askAdvisor(id), advice(id)];
    this.#pay(SONNET, [10_000, 1000]);
    this.#pay(OPUS, [20_000, 2000]);
    this.consultations++;
    this.#append(
      this.files[0],
      blocks.map((block) => this.t.consult({ id, content: [block], ...this.#stamped(choice % 7) })),
    );
  }

  /** The next process goes on from this total. */
  exit(choice) {
    this.turn(choice);
    this.#pay(HAIKU, TITLE_TOKENS);
    const total = Object.values(this.#bills).reduce((sum, { costUSD }) => sum + costUSD, 0);
    this.#append(this.files[0], [this.t.costState(total, structuredClone(this.#bills))]);
    this.hasExited = true;
  }

  /** A new transcript of the same id, whose process begins at zero. */
  replace(choice) {
    fs.rmSync(this.files[0], { force: true });
    this.#bills = {};
    this.turn(choice);
  }
}

const onLines = (change) => (text, choice) => {
  const lines = text.split(/(?<=\n)/);
  return change(lines, choice % (lines.length + 1)).join('');
};

/** Each gives a file's new text, or nothing to delete it. */
const HARMS = {
  'cut its end': onLines((lines, place) => lines.slice(0, place)),
  'cut it after a total': (text) => text.replace(/(?<="cost-state".*\n)[\s\S]*/, ''),
  'cut its start': onLines((lines, place) => lines.slice(place)),
  'drop a line': onLines((lines, place) => lines.toSpliced(place, 1)),
  'tear it': (text, choice) => text.slice(0, choice % (text.length + 1)),
  'lower its counts': (text) => text.replace(/"output_tokens":5/g, '"output_tokens":1'),
  'save it with CRLF': (text) => text.replaceAll('\n', '\r\n'),
  'delete it': () => undefined,
};

const stepsOf = (...kinds) =>
  fc.array(fc.record({ kind: fc.constantFrom(...kinds), choice: pick, isUnwatched: fc.boolean() }), {
    minLength: 4,
    maxLength: 10,
  });

test('no total falls or loses its mark, and nothing counts twice or is missed', async () => {
  const work = ['turn', 'turn', 'delegate', 'delegate', 'exit', 'exit', 'replace', 'delegateInline', 'consult'];
  await forAllAsync(60, stepsOf(...work, ...Object.keys(HARMS), 'restore'), async (steps) => {
    const home = scratch();
    const client = new Client(home);
    const whole = new Map();
    client.turn(1);
    let before = await historyIn(home);
    for (const { kind, choice, isUnwatched } of steps) {
      const file = client.files[choice % 3 ? 0 : 1];
      if (work.includes(kind)) {
        client[kind](choice);
        whole.clear();
      } else if (kind === 'restore') {
        for (const [path, text] of whole) home.write(path, text);
      } else if (fs.existsSync(file)) {
        const text = fs.readFileSync(file, 'utf8');
        if (!whole.has(file)) whole.set(file, text);
        const harmed = HARMS[kind](text, Math.floor(choice / 3));
        if (harmed === undefined) fs.rmSync(file);
        else home.write(file, harmed);
        // History then meets this harm together with the next step.
        if (isUnwatched) continue;
      }

      const after = await historyIn(home);
      expect(after.total.totalUsd).toBeCloseTo(client.paidUsd, 9);
      expect(after.total).toMatchObject({ sessions: 1, prompts: client.prompts, consultations: client.consultations });
      for (const { key, totalUsd } of before.rows) {
        expect(after.rows.find((row) => row.key === key).totalUsd).toBeGreaterThan(totalUsd - 1e-9);
      }
      if (kind in HARMS || kind === 'replace') {
        expect(STRENGTH.indexOf(after.total.basis)).toBeLessThanOrEqual(STRENGTH.indexOf(before.total.basis));
      }
      before = after;
    }
  });
});
