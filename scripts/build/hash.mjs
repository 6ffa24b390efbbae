import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';

/** Changes with anything that can change what the program makes of a record. */
export function sourceHash() {
  const sources = readdirSync('src', { recursive: true }).filter((name) => /\.tsx?$/.test(name));
  const hash = createHash('sha256').update(readFileSync('package.json'));
  for (const name of sources.sort()) hash.update(readFileSync(`src/${name}`));
  return hash.digest('hex').slice(0, 16);
}
