import { expect, test, vi } from 'vitest';
import { label, labelOfEnds, maskedText } from '../../src/basics/excerpt.ts';
import { holdsSecret, maskSecrets } from '../../src/basics/secrets.ts';
import { leaksIn, SECRETS } from '../support/secrets.js';

test.each(SECRETS)('$kind is masked, wherever the text is cut', ({ text }) => {
  expect(leaksIn(text)).toHaveLength(1);
  expect(holdsSecret(text)).toBe(true);
  const sentence = `Use ${text} for it.`;
  expect(maskedText(sentence)).toMatch(/^Use .*\[secret\].* for it\.$/);
  const cuts = Array.from(sentence, (_, at) => [label(sentence, at), labelOfEnds(sentence, 2 * at + 2)]);
  expect(leaksIn(cuts.join())).toEqual([]);
  expect(leaksIn(label(`\u001b[31m${text}\u001b[0m`))).toEqual([]);
  expect(maskSecrets(maskSecrets(sentence))).toBe(maskSecrets(sentence));
});

test.each([
  ['deploy --token hunter2 --now', 'deploy --token [secret] --now'],
  ['deploy --api-key=abc', 'deploy --api-key=[secret]'],
  ['PGPASSWORD=swordfish psql', 'PGPASSWORD=[secret] psql'],
  ['DB_PASS="two words" make', 'DB_PASS="[secret]" make'],
  ['password: swordfish', 'password: [secret]'],
  ['my password is hunter2', 'my password is [secret]'],
  ['Server=db;Pwd=swordfish;User=a', 'Server=db;Pwd=[secret];User=a'],
  ['redis://:p@ss/w0rd@cache:6379', 'redis://:[secret]@cache:6379'],
  ['docker login -u ana -p swordfish', 'docker login -u ana -p [secret]'],
  ['{\\"token\\":\\"abcdefghij\\"}', '{\\"token\\":\\"[secret]\\"}'],
  ["-H 'Cookie: sid=abc; a=b' x", "-H 'Cookie: [secret]' x"],
  ['PASSWORD=correct.horse.battery API_TOKEN=a(b)c', 'PASSWORD=[secret] API_TOKEN=[secret]'],
  ['DB_PASSWORD_2=hunter22 SECRET_TOKEN_PROD: a1b2c3d4', 'DB_PASSWORD_2=[secret] SECRET_TOKEN_PROD: [secret]'],
  ['AWS_SECRET_ACCESS_KEY=/abcDEF12/x', 'AWS_SECRET_ACCESS_KEY=[secret]'],
  ['echo swordfish | docker login --password-stdin', 'echo [secret] | docker login --password-stdin'],
  ["CREATE USER ana WITH PASSWORD 'swordfish'", "CREATE USER ana WITH PASSWORD '[secret]'"],
  ['the key is Zq8LmN3vXc7RtY2wKp5B', 'the key is [secret]'],
  ['STRIPE_KEY=9f8a7b6c5d4e3f2a1b', 'STRIPE_KEY=[secret]'],
  ['DB_PASSWORD=a&b;c|d make', 'DB_PASSWORD=[secret] make'],
  ['PASSWORD="a\\"b" TOKEN=$\'abc\'; make', 'PASSWORD="[secret]" TOKEN=$\'[secret]\'; make'],
  ['deploy --password=-abc', 'deploy --password=[secret]'],
])('%s', (text, masked) => expect(maskSecrets(text)).toBe(masked));

test.each([
  'Authorization: Splunk VALUE',
  'X-Api-Key: VALUE',
  'smtp://ana@example.com:VALUE@mail.example.com:587',
  'ana:VALUE@tcp(db:3306)/shop',
  'curl -su ana:VALUE example.com',
  'curl -u VALUE: example.com',
  'curl -H "Accept: a; q=1" example.com \\\n  -u ana:VALUE',
  `curl -d 'it'\\''s' \\\n-u ana:VALUE`,
  'http --auth ana:VALUE example.com',
  'http -a ana:VALUE example.com',
  'htpasswd -bc users ana VALUE && ls',
  'htpasswd -nb ana VALUE',
  "define('DB_PASSWORD', 'VALUE');",
  'mysql -e "select 1; select 2" -pVALUE',
  'deploy --password \\\n  VALUE',
  'shop login -password VALUE',
  'sshpass -pVALUE ssh example.com',
  'mongodump -u ana -p VALUE',
  'sqlcmd -U sa -P VALUE',
  'openssl pkcs12 -passin pass:VALUE -passout pass:VALUE',
  'keytool -storepass VALUE',
  'gh secret set DEPLOY --body VALUE',
  'SSHPASS=VALUE DB_PW=VALUE GH_PAT=VALUE API_KEYS=VALUE PASS=VALUE',
  "{ dbPass: 'VALUE', pass: 'VALUE' }",
  'os.environ["API_KEY"] = "VALUE"',
  'token: str = "VALUE"',
  'TOKEN ?= VALUE',
  '<password>VALUE</password>',
  "create user ana identified by 'VALUE'",
  '**Password:** VALUE',
  'The token is `VALUE`.',
  'Use the API key VALUE now',
])('%j', (written) => {
  const masked = written.replaceAll('VALUE', '[secret]');
  expect(maskSecrets(written.replaceAll('VALUE', 'Zq8LmN3vXc7RtY2wKp5B'))).toBe(masked);
  expect(maskSecrets(masked)).toBe(masked);
});

test.each([
  'git cherry-pick 9fceb02d0ae598e95dc970b74767f19372d61af8',
  'make restore ID=3f2b8c1e-7a4d-4e9b-b6c5-0d1e2f3a4b5c',
  'npm run build -- --max-tokens 4096',
  'curl -H "Authorization: Bearer $TOKEN" https://example.com:8443/@ana',
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it is the shell's
  'GITHUB_TOKEN=${GH_TOKEN} API_KEY="$(cat key)" postgres://app:$PASSWORD@db',
  'docker login --password-stdin --token-file ./token',
  'psql --no-password shop',
  'TOKEN=/Users/ana/token KEY_ID=3f2b8c1e-7a4d-4e9b-b6c5-0d1e2f3a4b5c token_count=120',
  'API_KEY=process.env.KEY; echo $TOKEN | gh auth login --with-token',
  'SyntaxError: Unexpected token: identifier',
  'const token = readToken(); password: string; secret = config.secret',
  'Reset the password for the user, and the token expires',
  'PWD=/home/dev/shop PASS: TestVat --- PASS: TestRound2 (0.00s)',
  'sort --key=2 && mkdir -p out && npm_config_registry=x',
  'src/task-scheduler-with-a-long-name.ts',
  'git clone ssh://git@example.com:22/shop.git',
  'pip install git+ssh://git@example.com:ana/shop.git@v1',
  'curl http://[::1]:3000/@ana',
  `grep -rn "password:" src && grep 'token=' a.txt && echo 'done'`,
  'cd src/login && mkdir -p out',
  'npx playwright test login.spec.ts -p chromium',
  'find /var/lib/mysql -name a -print',
  'docker run --name mysql -p3306:3306 mysql && cp -pr a b',
  'cat: /etc/passwd: Permission denied',
  'sh: API_TOKEN: parameter not set',
  'TOKEN=$1 PASSWORD="$2"',
  'All tests pass: test_vat2.py, pass=12,fail=0 bypass=cache',
])('%s stays readable', (text) => expect(maskSecrets(text)).toBe(text));

test("the value of one of crewtop's own variables is masked, if it is named like a secret", async () => {
  const env = {
    SHOP_TOKEN: 'correct horse battery',
    A_KEY: 'short',
    TOKEN_FILE: '/run/secrets/shop',
    KEY_FILE: 'secrets/shop.pem',
    CITY: 'Saint Petersburg',
    MYSQL_PWD: 'battery staple',
  };
  for (const [name, value] of Object.entries({ ...env, MAX_TOKENS: '100000000000000' })) vi.stubEnv(name, value);
  vi.resetModules();
  const fresh = await import('../../src/basics/secrets.ts');
  const masked = fresh.maskSecrets(`${Object.values(env).join()},100000000000000`);
  vi.unstubAllEnvs();
  expect(masked).toBe('[secret],short,/run/secrets/shop,secrets/shop.pem,Saint Petersburg,[secret],100000000000000');
});
