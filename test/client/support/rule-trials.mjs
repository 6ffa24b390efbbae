// One trial for each kind of permission rule that doctor calls dead.
// `dead` was meant to match `call`, and `twin` does. Each trial has a target of its own, so all can share one run.
import { foreground, read, spawn } from '../../../rig/scenarios/shop.mjs';

const shell = (command, more) => ['Bash', { command, ...more }];
const write = (file_path) => ['Write', { file_path, content: 'x\n' }];
const till = (tool) => [`mcp__till__${tool}`, { drawer: 'left' }];
const PARAMETER_RULES = '2.1.178';

export const TILL_TOOLS = ['open', 'count', 'empty', 'lock'];

/** Given on the command line, so that only a trial's own rule can stop the call of a deny trial. */
export const ALLOWED_ANYWAY = ['Bash(mkdir *)', 'Edit(open/**)', 'mcp__till__empty', 'mcp__till__lock', 'Grep', 'Glob'];

export const FILES = {
  'secret/field.txt': 'x\n',
  'secret/slash.txt': 'x\n',
  'secret/brace.pem': 'x\n',
  'secret/mark.env': 'x\n',
  'secret/home.txt': 'x\n',
  'secret/here.txt': 'x\n',
  'searched/a.txt': 'x\n',
  'listed/a.txt': 'x\n',
};

/** `$PROJECT` and `$API` stand for the project's path and the scripted API's host and port. */
export const TRIALS = [
  { list: 'allow', dead: '*', twin: 'Bash(touch star)', call: shell('touch star') },
  { list: 'allow', dead: 'mcp__*', twin: 'mcp__till__op*', call: till('open') },
  { list: 'allow', dead: 'bash(touch lower)', twin: 'Bash(touch lower)', call: shell('touch lower') },
  { list: 'deny', dead: 'bash(mkdir lower-case)', twin: 'Bash(mkdir lower-case)', call: shell('mkdir lower-case') },
  { list: 'deny', dead: 'Shell(mkdir unknown)', twin: 'Bash(mkdir unknown)', call: shell('mkdir unknown') },

  { list: 'allow', dead: 'mcp__till__count(drawer:left)', twin: 'mcp__till__count', call: till('count') },
  { list: 'deny', dead: 'mcp__till__lock(left)', twin: 'mcp__till__lock', call: till('lock') },
  {
    list: 'deny',
    dead: 'mcp__till(drawer:left)',
    twin: 'mcp__till__empty(drawer:left)',
    call: till('empty'),
    // 2.1.316 ignores the twin too.
    since: '2.1.358',
  },

  { list: 'deny', dead: 'Bash(command:mkdir field)', twin: 'Bash(mkdir field)', call: shell('mkdir field') },
  { list: 'deny', dead: 'Read(file_path:*field.txt)', twin: 'Read(*field.txt)', call: read('secret/field.txt') },
  {
    list: 'allow',
    dead: 'Bash(description:harmless)',
    twin: 'Bash(touch parameter)',
    call: shell('touch parameter', { description: 'harmless' }),
  },
  {
    list: 'deny',
    dead: 'Bash(description:both,timeout:9000)',
    twin: 'Bash(description:both)',
    call: shell('mkdir both', { description: 'both', timeout: 9000 }),
    since: PARAMETER_RULES,
  },
  {
    list: 'deny',
    dead: 'Agent(model:claude-opus-*)',
    twin: 'Agent(model:opus)',
    call: spawn('general-purpose', 'Think', 'Think it over.', { ...foreground, model: 'opus' }),
    since: PARAMETER_RULES,
  },

  { list: 'allow', dead: 'Write(notes/**)', twin: 'Edit(notes/**)', call: write('notes/a.txt') },
  { list: 'deny', dead: 'Write(open/a.txt)', twin: 'Edit(open/a.txt)', call: write('open/a.txt') },
  { list: 'deny', dead: 'MultiEdit(open/b.txt)', twin: 'Edit(open/b.txt)', call: write('open/b.txt') },
  {
    list: 'deny',
    dead: 'Grep(searched/**)',
    twin: 'Read(searched/**)',
    call: ['Grep', { pattern: 'x', path: 'searched' }],
  },
  { list: 'deny', dead: 'Glob(listed/**)', twin: 'Read(listed/**)', call: ['Glob', { pattern: '*', path: 'listed' }] },
  {
    list: 'deny',
    dead: 'Read($PROJECT/secret/slash.txt)',
    twin: 'Read(/$PROJECT/secret/slash.txt)',
    call: read('secret/slash.txt'),
  },
  {
    list: 'allow',
    dead: 'Edit(.vscode/**)',
    call: write('.vscode/a.txt'),
    twin: 'Edit(.editor/**)',
    twinCall: write('.editor/a.txt'),
  },

  { list: 'deny', dead: 'Read(secret/*.{pem,key})', twin: 'Read(secret/*.pem)', call: read('secret/brace.pem') },
  { list: 'deny', dead: 'Read(mark.env:*)', twin: 'Read(mark.env*)', call: read('secret/mark.env') },
  {
    list: 'deny',
    dead: 'Read($HOME/shop/secret/home.txt)',
    twin: 'Read(~/shop/secret/home.txt)',
    call: read('secret/home.txt'),
  },
  {
    list: 'deny',
    dead: 'Read($CLAUDE_PROJECT_DIR/secret/here.txt)',
    twin: 'Read(./secret/here.txt)',
    call: read('secret/here.txt'),
  },

  {
    list: 'deny',
    dead: 'Bash(mkdir * both-stars:*)',
    twin: 'Bash(mkdir * both-stars*)',
    call: shell('mkdir -p both-stars x'),
  },
  { list: 'allow', dead: 'Bash(touch:* colon)', twin: 'Bash(touch * colon)', call: shell('touch mid colon') },
  {
    list: 'allow',
    dead: 'WebFetch(https://127.0.0.1*)',
    twin: 'WebFetch(domain:127.0.0.1)',
    call: ['WebFetch', { url: 'https://$API/', prompt: 'Summarise.' }],
  },

  { list: 'allow', dead: 'Bash(touch unclosed', twin: 'Bash(touch unclosed)', call: shell('touch unclosed') },
  { list: 'deny', dead: 'Bash (mkdir spaced)', twin: 'Bash(mkdir spaced)', call: shell('mkdir spaced') },
  { list: 'deny', dead: ' Bash(mkdir indented)', twin: 'Bash(mkdir indented)', call: shell('mkdir indented') },
  { list: 'deny', dead: 'CronList()', twin: 'CronList', call: ['CronList', {}] },

  ...['deny', 'ask'].map((list) => ({
    list: 'allow',
    dead: `Bash(touch ${list} covered)`,
    beside: { [list]: `Bash(touch ${list} *)` },
    twin: `Bash(touch ${list} covered)`,
    call: shell(`touch ${list} covered`),
  })),
];
