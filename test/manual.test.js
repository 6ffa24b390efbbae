// The manual's links, and the source files that it names, exist.
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';

const inDocs = fs.readdirSync('docs').map((name) => `docs/${name}`);
const PAGES = ['README.md', 'CHANGELOG.md', 'rig/README.md', ...inDocs].filter((path) => path.endsWith('.md'));

const anchorsOf = (page) =>
  [...fs.readFileSync(page, 'utf8').matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test.each(PAGES)('%s leads nowhere that is missing', (page) => {
  const text = fs.readFileSync(page, 'utf8');
  const links = [...text.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].filter(([, path, anchor]) => {
    const target = path ? join(dirname(page), path) : page;
    return !fs.existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
  });
  const sources = [...text.matchAll(/`([\w-]+\/[\w/-]+\.(?:tsx?|mjs))`/g)].filter(
    ([, path]) => !fs.existsSync(path) && !fs.existsSync(`src/${path}`),
  );
  expect([...links, ...sources].map(([spelling]) => spelling)).toEqual([]);
});
