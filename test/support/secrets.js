// Make-believe secrets. They are put together here, so that no stored file holds one.
import { createHash } from 'node:crypto';

const noise = (seed, length, unwanted = /[^a-zA-Z0-9]/g) =>
  createHash('shake256', { outputLength: 8 * length })
    .update(seed)
    .digest('base64')
    .replace(unwanted, '')
    .slice(0, length);

const hex = (seed, length) => createHash('sha512').update(seed).digest('hex').slice(0, length);
const pem = (edge) => ['-----', edge, ' OPENSSH PRIVATE', ' KEY-----'].join('');

/** How each kind is written around its random part, and that part's length. */
const KINDS = {
  anthropic: [(x) => `sk-ant-api03-${x}AA`, 93],
  openAi: [(x) => `sk-proj-${x}`, 100],
  github: [(x) => `ghp_${x}`, 36],
  githubFineGrained: [(x) => `github_pat_${x}`, 82],
  gitlab: [(x) => `glpat-${x}`, 20],
  npm: [(x) => `npm_${x}`, 36],
  slack: [(x) => `xoxb-1234567890-${x}`, 24],
  slackWebhook: [(x) => `https://hooks.slack.com/services/T0123/B0123/${x}`, 24],
  awsKeyId: [(x) => `AKIA${x}`, 16, (seed, length) => noise(seed, length, /[^A-Z2-7]/g)],
  awsSecret: [(x) => `AWS_SECRET_ACCESS_KEY=${x}`, 40],
  google: [(x) => `AIza${x}`, 35],
  stripe: [(x) => `sk_live_${x}`, 24],
  huggingFace: [(x) => `hf_${x}`, 34],
  sendGrid: [(x) => `SG.${x.slice(0, 22)}.${x.slice(22)}`, 65],
  databricks: [(x) => `dapi${x}`, 32, hex],
  jwt: [(x) => `eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.${x}`, 43],
  privateKey: [(x) => `${pem('BEGIN')}\n${x.slice(0, 70)}\n${x.slice(70)}\n${pem('END')}`, 140],
  url: [(x) => `postgres://app:${x}@db.example.com/shop`, 14],
  query: [(x) => `https://example.com/a?access_token=${x}&page=2`, 24],
  bearer: [(x) => `Authorization: Bearer ${x}`, 32],
  apiKeyHeader: [(x) => `X-Api-Key: ${x}`, 32, hex],
  option: [(x) => `--password ${x}`, 14],
  json: [(x) => `{"client_secret": "${x}"}`, 20],
  curlUser: [(x) => `curl -u ana:${x} example.com`, 14],
  mysql: [(x) => `mysql -u root -p${x} shop`, 14],
};

export const SECRETS = Object.entries(KINDS).map(([kind, [written, length, random = noise]]) => {
  const core = random(kind, length);
  return { kind, core, text: written(core) };
});

const PIECE = 7;
const pieces = new Map(
  SECRETS.flatMap(({ kind, core }) =>
    Array.from({ length: core.length - PIECE + 1 }, (_, at) => [core.slice(at, at + PIECE), kind]),
  ),
);

/** The kinds of which the text holds any seven characters in a row, each with the words before it. */
export function leaksIn(text) {
  const leaks = new Map();
  for (let at = 0; at + PIECE <= text.length; at++) {
    const kind = pieces.get(text.slice(at, at + PIECE));
    if (kind && !leaks.has(kind)) leaks.set(kind, `${kind}: ${text.slice(Math.max(0, at - 80), at + PIECE)}`);
  }
  return [...leaks.values()];
}
