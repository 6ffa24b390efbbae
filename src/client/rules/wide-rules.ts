// Allow rules that let much more run than they seem to.
import { isBare, type Rule } from './rules.ts';

const INTERPRETERS = String.raw`python[\d.]*|node|deno|bun|tsx|ts-node|ruby|perl|php|lua|osascript|pwsh|(ba|z|k|da|fi)?sh`;
/** Each runs whichever program it is given. */
const RUNNERS = `sudo|doas|env|xargs|nohup|nice|time|timeout|command|ssh|npx|bunx|pnpx|uvx|docker (compose )?(run|exec)|kubectl exec|(npm|pnpm|yarn|bundle|direnv|mise) exec|(pnpm|yarn) dlx|(uv|poetry|pipenv|pipx|pdm|conda|deno|go) run`;

export const INTERPRETER = new RegExp(`^(${INTERPRETERS})$`);
const OPTIONS = String.raw`( -[\w-]*| \d+[smh]?)*`;
/** Variables, runners and a folder before the program, as in `CI=1 uv run bin/python`. */
const LEAD = String.raw`(\w+=\S* |(${RUNNERS})${OPTIONS} )*(\S*/)?`;
const ONLY_OPTIONS = new RegExp(`^${LEAD}(${INTERPRETERS}|${RUNNERS})${OPTIONS}( ['"])?$`);
const BARE_INTERPRETER = new RegExp(`^${LEAD}(${INTERPRETERS})( -s?)?$`);
/** These look a program up or check its syntax, and do not run it. */
const RUNS_NOTHING = /( --(version|help|check)|command -[vV]|sh -n|node -[cv]|php -l|ruby -c)$/;
const RUNS_SCRIPTS = new RegExp(`^(${INTERPRETERS}|${RUNNERS}|(npm|pnpm|yarn)( run|$))( |$)`);

/** What stands before the rule's first wildcard, without the program's folder. */
function startOf(content: string): string {
  const [start = ''] = content.split('*', 1);
  return start
    .replace(/^[^\s=]*\//, '')
    .replace(/:$/, '')
    .trim();
}

/** The caller picks the code: by a wildcard in its place, or by feeding it to an interpreter. */
export function letsAnyCodeRun(rule: Rule): boolean {
  const { tool, list, content = '', parameter } = rule;
  if (tool !== 'Bash' || list !== 'allow' || parameter) return false;
  if (isBare(rule) || content.startsWith('*')) return true;
  const start = startOf(content);
  return content.includes('*') ? ONLY_OPTIONS.test(start) && !RUNS_NOTHING.test(start) : BARE_INTERPRETER.test(start);
}

/** Where a classifier decides, the client may set these aside. */
export const isSuspendedByClassifier = (rule: Rule): boolean =>
  letsAnyCodeRun(rule) || (rule.tool === 'Bash' && RUNS_SCRIPTS.test(startOf(rule.content ?? '')));
