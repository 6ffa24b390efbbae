import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';

const filesAt = (path) =>
  statSync(path).isFile() ? [path] : readdirSync(path).flatMap((name) => filesAt(`${path}/${name}`));

/** Of the names and contents of these files, and of all files in these folders. */
export function hashOf(...paths) {
  const hash = createHash('sha256');
  for (const file of paths.flatMap(filesAt).sort()) hash.update(file).update(readFileSync(file));
  return hash.digest('hex').slice(0, 16);
}

/** Changes with anything that can change what the program makes of a record. */
export const sourceHash = () => hashOf('package.json', 'src', 'assembly');
