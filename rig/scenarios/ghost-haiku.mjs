// Opus gives a short answer; a Haiku call made by the client on its own account writes more tokens than it did.
import { shop, stream } from './shop.mjs';

export default {
  trusted: true,
  files: {
    ...shop,
    '.claude/settings.json': {
      hooks: {
        Stop: [{ hooks: [{ type: 'prompt', prompt: 'Is the work complete? $ARGUMENTS', model: 'claude-haiku-5-5' }] }],
      },
    },
  },
  housekeeping: { say: '{"ok":true,"reason":"Complete."}', tokens: [1900, 240] },
  actors: {
    main: {
      prompt: 'Is the VAT rate right?',
      steps: [
        { say: 'Yes.', tokens: [6, 4, 0, 18000] },
        { say: 'Yes.', tokens: [6, 4, 18000] },
      ],
    },
  },
  async play({ headless }) {
    await headless(['-p', 'Is the VAT rate right?', '--model', 'opus', ...stream]);
    await headless(
      ['-p', 'Is the VAT rate right?', '--model', 'opus', '--output-format', 'json', '--no-session-persistence'],
      { name: 'result-only' },
    );
  },
};
