// Clients that print no log, played by a script that registers as a client does and writes its transcript.
import { describe, test } from 'vitest';
import { isAlive } from '../../src/runtime/sources/processes.ts';
import { bill, HAIKU, log, OTHER_SESSION, SESSION, SONNET, transcript } from '../support/records.js';
import { good, read, setUp, WAIT } from './support.js';

/** `client.sh SESSION RECORDS [COMMAND]`. It stays until crewtop has shown its session, or for as long as COMMAND runs. */
const CLIENT = `config=\${CLAUDE_CONFIG_DIR:-$HOME/.claude}
project=$config/projects/$(pwd | tr -c 'a-zA-Z0-9\\n' -)
mkdir -p "$config/sessions" "$project"
echo $$ > "$1.pid"
printf '{"pid":%s,"sessionId":"%s","cwd":"%s","status":"busy"}' $$ "$1" "$(pwd)" > "$config/sessions/$$.json"
[ -s "$2" ] && cat "$2" >> "$project/$1.jsonl"
eval "\${3:-until grep -q $1 shown; do sleep 0.05; done}"
rm "$config/sessions/$$.json"
`;

const HOUR = 3_600_000;
/** Its records are dated after the start of any job in the test. */
const session = (sessionId = SESSION) => transcript({ sessionId, start: Date.now() + HOUR });
const finished = (t, model = SONNET) => [t.prompt(), t.reply({ model })];
const spending = (t) => [t.prompt(), t.call(read('t1'), { tokens: [1_000_000, 1] })];

/** What crewtop prints is copied to `shown` as it comes. */
function setUpClients(context, files) {
  const made = setUp(context, { 'client.sh': CLIENT, shown: '', ...files });
  function run(flags, script) {
    const { child, ended } = made.start(flags, script);
    child.stdout.on('data', (text) => made.home.append('shown', text));
    return ended;
  }
  return { ...made, run };
}

describe.concurrent('a client that prints no log', () => {
  test.for([
    ['whose output is captured', `x=$(sh client.sh ${SESSION} spending.jsonl '${WAIT}')`],
    ['with a home of its own', `CLAUDE_CONFIG_DIR=$HOME/other sh client.sh ${SESSION} spending.jsonl '${WAIT}'`],
    ['that the command leaves in the background', `sh client.sh ${SESSION} spending.jsonl '${WAIT}' &`],
  ])('is stopped at the cap: one %s', async ([, script], context) => {
    const { run, textOf } = setUpClients(context, { 'spending.jsonl': spending(session()) });
    const { status, stdout } = await run(['--max-cost', '1'], script);
    context.expect(stdout).toContain('stopped for breaking --max-cost. It had spent ≥$3.00');
    context.expect([status, isAlive(Number(textOf(`${SESSION}.pid`)))]).toEqual([1, false]);
  });

  test.runIf(process.platform === 'linux')(
    'is found in a home that a script names just before exec',
    async (context) => {
      const { home, run } = setUpClients(context, {
        'good.jsonl': good(log({ sessionId: OTHER_SESSION })),
        // One process, which starts no other from which its home could be learnt.
        'client.cjs': `const fs = require('node:fs');
        const entry = { pid: process.pid, sessionId: '${SESSION}', cwd: process.cwd(), status: 'busy' };
        fs.writeFileSync(\`\${process.env.CLAUDE_CONFIG_DIR}/sessions/\${process.pid}.json\`, JSON.stringify(entry));
        setInterval(() => {}, 1000);`,
      });
      home.write(home.transcriptPath().replace('.claude', 'other'), spending(session()));
      home.write('~/other/sessions/.keep', '');
      const seen = 'cat good.jsonl; until grep -q working shown; do sleep 0.05; done';
      const script = `${seen}; CLAUDE_CONFIG_DIR=$HOME/other exec '${process.execPath}' client.cjs`;
      context.expect((await run(['--max-cost', '1'], script)).stdout).toContain('stopped for breaking --max-cost');
    },
  );

  test("is not the job's if another started it", async (context) => {
    const { home, run } = setUpClients(context, {});
    home.write(home.transcriptPath(OTHER_SESSION), spending(session(OTHER_SESSION)));
    home.register({ sessionId: OTHER_SESSION });
    context.expect((await run(['--max-cost', '1'], 'sleep 0.5; cat good.jsonl')).status).toBe(0);
  });

  test('counts only what it adds to a session that it resumes', async (context) => {
    const [before, now] = [transcript({ start: Date.now() - HOUR }), session()];
    const { home, run } = setUpClients(context, { 'more.jsonl': [now.prompt(), now.reply({ id: 'later' })] });
    const earlier = [before.prompt(), before.reply({ model: HAIKU }), before.costState(5, { [HAIKU]: bill(5) })];
    home.write(home.transcriptPath(), earlier);
    const { stdout } = await run(['--max-cost', '1', '--model', 'sonnet'], `sh client.sh ${SESSION} more.jsonl`);
    context.expect(stdout).toMatch(/all by claude-sonnet.*cost \$0\.045.*exited with code 0/s);
  });

  test('counts once if it prints its log after all', async (context) => {
    const [t, job] = [session(), log({ start: Date.now() + HOUR })];
    const { run } = setUpClients(context, {
      'own.jsonl': [t.prompt(), t.reply({ id: 'one' })],
      'log.jsonl': [job.init(), job.reply({ id: 'one' }), job.result()],
    });
    const { status, stdout } = await run(['--max-cost', '0.05'], `sh client.sh ${SESSION} own.jsonl; cat log.jsonl`);
    context.expect([status, stdout]).toEqual([0, context.expect.stringContaining('the run cost $0.045')]);
  });

  test("that another client started counts towards the cap, and its model is not the job's", async (context) => {
    const { run } = setUpClients(context, {
      'outer.jsonl': finished(session()),
      'inner.jsonl': finished(session(OTHER_SESSION), HAIKU),
    });
    const script = `sh client.sh ${SESSION} outer.jsonl 'sh client.sh ${OTHER_SESSION} inner.jsonl'`;
    const { status, stdout } = await run(['--model', 'sonnet', '--max-cost', '1'], script);
    context.expect([status, stdout]).toEqual([0, context.expect.stringContaining('the 2 sessions cost')]);
  });

  test('and keeps no transcript lets no rule hold', async (context) => {
    const { run } = setUpClients(context, { 'own.jsonl': finished(session(OTHER_SESSION)) });
    const script = `sh client.sh ${SESSION} none 'sh client.sh ${OTHER_SESSION} own.jsonl'`;
    const { status, stdout } = await run(['--no-denials'], script);
    context.expect([status, stdout]).toEqual([3, context.expect.stringContaining('no records were found of 1 client')]);
  });
});
