// Random sessions, as the writes that make them: ordinary work, and everything that the report is sensitive to.
import fc from 'fast-check';
import {
  bill,
  HAIKU,
  jsonl,
  launch,
  OPUS,
  OTHER_SESSION,
  SONNET,
  START,
  toolUse,
  transcript,
} from '../support/records.js';

/** In every text that a person or a model wrote. */
export const WORD = 'sesame';

/** Its rates rise for prompts over 100,000 tokens. */
const TIERED = 'claude-haiku-5-5';
const MODELS = [SONNET, OPUS, HAIKU, TIERED, 'claude-sonnet-5-5', 'house-model'];
/** Minutes before a price change of Sonnet 5.5. */
const STARTS = [START, Date.parse('2026-10-06T23:52:00Z')];

const tokensOf = (n) => [n % 9, 100 + (n % 900), n % 13 === 0 ? 0 : n % 8 === 0 ? 150_000 : 30_000, n % 5000, n % 7];

const CALLS = [
  ['Read', { file_path: `${WORD}.py` }],
  ['Bash', { command: `grep ${WORD}` }],
  ['Edit', { file_path: `${WORD}.py` }],
  ['Edit', { file_path: `.claude/${WORD}.md` }],
  ['Bash', { command: `git commit -m ${WORD}` }],
  ['Skill', { skill: WORD }],
  ['TodoWrite', { todos: [{ content: WORD, status: 'pending' }] }],
  ['AskUserQuestion', { questions: [{ question: WORD }] }],
];

function work({ thread, write, id }, n, [tool, input] = CALLS[n % 3], fields = {}) {
  const callId = id();
  write(
    thread,
    thread.rows.call(toolUse(callId, tool, input), { model: thread.model, tokens: tokensOf(n), ...fields }),
  );
  write(
    thread,
    n % 11 === 0
      ? thread.rows.denial(callId, `This command requires approval: ${WORD}`)
      : thread.rows.answer(callId, WORD),
  );
}

/** Each takes the session so far, with the thread whose turn it is, and a random number. */
const MOVES = {
  work(session, n) {
    for (let count = 0; count <= n % 6; count++) work(session, n + count);
  },
  call: (session, n) => work(session, n, CALLS[n % CALLS.length]),
  unfinished: (session, n) => work(session, n, undefined, { stop: null }),
  asked: (session, n) => work(session, n, undefined, { requestedModel: MODELS[n % MODELS.length] }),
  speak: ({ thread, write }, n) =>
    write(
      thread,
      thread.rows.reply({ model: thread.model, tokens: tokensOf(n), content: [{ type: 'text', text: WORD }] }),
    ),
  fumble({ thread, write, id }, n) {
    for (let count = 0; count <= n % 6; count++) {
      const callId = id();
      write(thread, thread.rows.call(toolUse(callId, ...CALLS[1]), { model: thread.model, tokens: tokensOf(n) }));
      write(thread, thread.rows.answer(callId, `Exit code 1\n${WORD}`, { isError: true }));
    }
  },
  hook: ({ main, write }, n) =>
    write(
      main,
      main.rows.row('attachment', {
        attachment: { type: 'hook_non_blocking_error', hookName: 'Stop', command: `${WORD} ${n % 2}`, stderr: WORD },
      }),
    ),
  aside: ({ thread, write }) => write(thread, thread.rows.reply({ model: HAIKU, tokens: [200, 10] })),
  consult: ({ thread, write }) => write(thread, thread.rows.consult({ model: thread.model })),
  changeModel({ thread }, n) {
    thread.model = MODELS[n % MODELS.length];
  },
  launch({ main, thread, threads, write, id, home }, n) {
    const [callId, agentId] = [id(), `a${id()}`];
    const isolation = n % 2 === 0 ? 'worktree' : undefined;
    write(
      thread,
      thread.rows.call(launch(callId, 'mapa', { description: WORD, prompt: WORD, isolation }), { model: thread.model }),
    );
    const path = home.subagentPath(agentId);
    const agent = { agentId, path, rows: main.rows.subagent(agentId), model: MODELS[n % MODELS.length] };
    write({ path: path.replace('.jsonl', '.meta.json') }, { agentType: 'mapa', description: WORD, toolUseId: callId });
    write(agent, agent.rows.prompt(WORD));
    write(thread, thread.rows.answer(callId, 'Async agent launched'));
    threads.push(agent);
  },
  finish: ({ main, thread, write }) => write(main, main.rows.finished(thread.agentId)),
  wake({ main, thread, write, id }) {
    const callId = id();
    write(main, main.rows.call(toolUse(callId, 'SendMessage', { to: 'mapa', message: WORD }), { model: main.model }));
    write(main, main.rows.answer(callId, WORD, { toolUseResult: { resumedAgentId: thread.agentId } }));
  },
  prompt: ({ main, write }, n) => write(main, n % 3 === 0 ? main.rows.command('model') : main.rows.prompt(WORD)),
  title: ({ main, write }) => write(main, main.rows.title(WORD)),
  fail: ({ thread, write }, n) =>
    write(thread, thread.rows.apiError(`API Error ${WORD}`, { apiErrorStatus: 428 + (n % 2) })),
  compact: ({ main, write }) => write(main, main.rows.system('compact_boundary')),
  total({ main, write }, n) {
    const usd = (n % 8) / 4;
    write(main, main.rows.costState(usd, { [main.model]: bill(usd, 10_000, 1000) }));
  },
  fork: (session, n) => work(session, n, undefined, { requestSessionId: OTHER_SESSION }),
  late(session, n) {
    session.clock.now -= (n % 300) * 1000;
  },
  repeat({ thread, written, write }, n) {
    const record = written[n % written.length];
    write(thread, n % 2 === 0 ? record : { ...record, timestamp: undefined }, n % 4 !== 1);
  },
  tear: ({ thread, writes }) => writes.push({ path: thread.path, text: `{"type":"assistant","text":"${WORD}\n` }),
};

const move = fc.record({
  name: fc.oneof(
    { weight: 1, arbitrary: fc.constant('work') },
    { weight: 2, arbitrary: fc.constantFrom(...Object.keys(MOVES)) },
  ),
  n: fc.noBias(fc.nat(100_000)),
});

export const scripts = fc.record({
  start: fc.constantFrom(...STARTS),
  model: fc.constantFrom(...MODELS),
  moves: fc.array(move, { minLength: 5, maxLength: 50, size: 'max' }),
});

/** The script as a list of `{ path, text }` to append, with seven seconds between records. */
export function writesOf({ start, model, moves }, home) {
  const main = { path: home.transcriptPath(), rows: transcript({ cwd: home.cwd }), model };
  const [clock, threads, writes, written] = [{ now: start }, [main], [], []];
  const write = ({ path }, record, asItIs = false) => {
    clock.now += 7000;
    const timed = record.uuid && !asItIs ? { ...record, timestamp: new Date(clock.now).toISOString() } : record;
    if (timed.type) written.push(timed);
    writes.push({ path, text: jsonl([timed]) });
  };
  const id = () => `id${writes.length}`;
  write(main, main.rows.prompt(WORD));
  for (const { name, n } of moves) {
    const thread = threads[(n >> 4) % threads.length];
    MOVES[name]({ home, main, thread, threads, clock, write, writes, written, id }, n);
  }
  return writes;
}
