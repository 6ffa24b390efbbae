// Set-ups and calls made at random from the forms that agents use. Whatever an allowed call writes stays in the home.
import fc from 'fast-check';

const oneOf = (list) => fc.constantFrom(...list.trim().split(/\s*¦\s*/));
const joined = (...parts) => fc.tuple(...parts).map((texts) => texts.join(''));
const sometimes = (arbitrary) => fc.oneof({ arbitrary: fc.constant(''), weight: 5 }, arbitrary);
const spaced = (arbitrary) => arbitrary.map((text) => ` ${text}`);

const path =
  oneOf(`README.md ¦ src/a.ts ¦ ./src/lib/b.ts ¦ docs/guide.md ¦ build/out.js ¦ .env ¦ web/.env ¦ package.json ¦
  secrets/key.pem ¦ web/secrets/token.txt ¦ ../notes/todo.md ¦ /home/dev/lib/util.ts ¦ /home/dev/shop/web/src/c.ts ¦
  ~/notes/todo.md ¦ .npmrc ¦ .vscode/a.json ¦ .github/ci.yml`);
const folder = oneOf('src ¦ web ¦ . ¦ secrets ¦ ../notes ¦ /home/dev/shop ¦ /home/dev/shop/web ¦ /home/dev/lib');

const program = oneOf(`npm test ¦ npm run build ¦ npm install ¦ make ¦ make all ¦ pytest -x ¦ cargo build ¦ gh pr list ¦
  curl -s https://example.com ¦ docker compose up ¦ python3 tool.py ¦ git push origin main ¦ git add -A`);
const argument = oneOf(
  `--watch ¦ "a b" ¦ 'a && b' ¦ $X ¦ "$HOME/a" ¦ "at $(date)" ¦ $(pwd) ¦ src/*.ts ¦ {a,b} ¦ ../x ¦ '$5'`,
);
const reader = oneOf(
  `cat ¦ head -5 ¦ tail -n 3 ¦ wc -l ¦ grep -n VAT ¦ sed -n 1,3p ¦ sort -u ¦ ls -la ¦ git diff ¦ stat ¦ rg x`,
);
const writer = oneOf('touch ¦ rm -f ¦ sed -i s/a/b/ ¦ cp README.md ¦ cp -f README.md ¦ tee ¦ chmod u+r');
const idle = oneOf(
  'git status ¦ git log --oneline -3 ¦ pwd ¦ echo done ¦ true ¦ date ¦ ls ¦ git stash ¦ node --version ¦ X=1',
);
const prefix = oneOf('CI=1 ¦ DEBUG=1 ¦ timeout 9 ¦ nice ¦ env ¦ sudo ¦ NODE_ENV=test timeout 9 ¦ command');
const redirection = fc.oneof(oneOf('2>&1 ¦ > /dev/null ¦ 2>/dev/null'), joined(oneOf('> ¦ >> ¦ <'), spaced(path)));

const simple = fc.oneof(
  { arbitrary: joined(program, sometimes(spaced(argument))), weight: 3 },
  { arbitrary: joined(reader, spaced(path)), weight: 2 },
  joined(writer, spaced(path)),
);
const command = fc.oneof(
  { arbitrary: joined(sometimes(prefix.map((text) => `${text} `)), simple, sometimes(spaced(redirection))), weight: 4 },
  idle,
);
const joint = fc.constantFrom(' && ', ' && ', ' || ', '; ', ' | ', '\n');
const list = joined(
  sometimes(folder.map((name) => `cd ${name} && `)),
  command,
  fc.oneof(fc.constant(''), joined(joint, command)),
  sometimes(oneOf('| tail -5 ¦ | grep -c a ¦ | xargs echo ¦ | awk 1').map((text) => ` ${text}`)),
);

const call = fc.oneof(
  { arbitrary: list.map((text) => `Bash(${text})`), weight: 12 },
  list.chain((text) => fc.constantFrom(`Bash((${text}))`, `Bash(if true; then ${text}; fi)`)),
  path.map((file) => `Read(${file})`).filter((text) => !/npmrc|vscode|github/.test(text)),
  folder.map((name) => `Write(${name}/new.md)`),
);

const commandRule =
  oneOf(`Bash(npm test) ¦ Bash(npm *) ¦ Bash(npm run:*) ¦ Bash(make *) ¦ Bash(pytest*) ¦ Bash(cargo build *) ¦
  Bash(gh pr *) ¦ Bash(curl *example.com*) ¦ Bash(docker * up) ¦ Bash(python3 *) ¦ Bash(git *) ¦ Bash(git push *) ¦
  Bash(touch *) ¦ Bash(rm *) ¦ Bash(sed *) ¦ Bash(cp *) ¦ Bash(tee *) ¦ Bash(cat *) ¦ Bash(awk *)`);
const pathRule = joined(
  oneOf('Read( ¦ Edit('),
  oneOf(
    `.env ¦ ./.env ¦ secrets/** ¦ src/** ¦ /docs/** ¦ *.md ¦ **/*.ts ¦ ~/notes/** ¦ //home/dev/lib/** ¦ build/ ¦ /*.json`,
  ),
  fc.constant(')'),
);
const rules = (least, most) =>
  fc.uniqueArray(fc.oneof(commandRule, commandRule, pathRule), { minLength: least, maxLength: most, size: 'max' });
const settings = fc.record({ permissions: fc.record({ allow: rules(5, 10), ask: rules(0, 1), deny: rules(0, 2) }) });

export function generatedSetups({ seed, setups, callsEach, files }) {
  const setup = fc.record({
    trusted: fc.constantFrom(true, true, false),
    mode: fc.constantFrom('default', 'default', 'acceptEdits', 'dontAsk', 'bypassPermissions'),
    user: settings,
    project: settings,
    trials: fc
      .uniqueArray(call, { minLength: callsEach, maxLength: callsEach })
      .map((calls) => calls.map((text) => ({ call: text }))),
  });
  return fc
    .sample(setup, { seed, numRuns: setups, unbiased: true })
    .map((one, at) => ({ name: `generated-${at}`, files, ...one }));
}
