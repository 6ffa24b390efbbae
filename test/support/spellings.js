/** Model ids as clients and providers spell them, each with its short name. */
export const SPELLINGS = [
  ['claude-opus-4-6', 'opus-4-6'],
  ['claude-opus-4-6[1m]', 'opus-4-6'],
  ['Claude-Opus-4-6[1M]', 'opus-4-6'],
  ['claude-opus-4-20250514', 'opus-4'],
  ['claude-opus-4-0', 'opus-4'],
  ['claude-haiku-4-5-20251001', 'haiku-4-5'],
  ['claude-3-5-haiku-latest', '3-5-haiku'],
  ['claude-sonnet-4-5@20250929', 'sonnet-4-5'],
  ['us.anthropic.claude-sonnet-4-5-20250929-v1:0', 'sonnet-4-5'],
  ['arn:aws:bedrock:us-east-1:1:inference-profile/global.anthropic.claude-opus-4-6-v1', 'opus-4-6'],
  ['anthropic/claude-sonnet-4.5', 'sonnet-4-5'],
  ['claude-mythos-5-2', 'mythos-5-2'],
  ['sonnet[1m]', 'sonnet'],
  ['acme-large-20260101', 'acme-large-20260101'],
];
