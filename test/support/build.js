// Some tests run the built program, which must be the one that the source gives now.
import fs from 'node:fs';
import { hashOf } from '../../scripts/build/hash.mjs';

const STAMP = '.cache/tested-build';
const stamp = () => hashOf('package.json', 'package-lock.json', 'src', 'assembly', 'scripts', 'dist');

export default async function build() {
  if (fs.existsSync('dist') && fs.existsSync(STAMP) && fs.readFileSync(STAMP, 'utf8') === stamp()) return;
  await import('../../scripts/build.mjs');
  fs.mkdirSync('.cache', { recursive: true });
  fs.writeFileSync(STAMP, stamp());
}
