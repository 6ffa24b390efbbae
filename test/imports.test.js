// Imports point one way between the folders of src/, and never form a circle. Imports of types count too.
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';

/** A folder may import from those before it. The files at the top of src/ come last. */
const ORDER = ['basics', 'client', 'analysis', 'runtime', 'outputs', 'screen', 'commands', '.'];
const SOURCE = fileURLToPath(new URL('../src', import.meta.url));

const importsOf = (file) =>
  [...fs.readFileSync(join(SOURCE, file), 'utf8').matchAll(/(?:from |import ?\(?)'(\.[^']*\.tsx?)'/g)].map(([, path]) =>
    join(dirname(file), path),
  );
const files = fs.readdirSync(SOURCE, { recursive: true }).filter((file) => /\.tsx?$/.test(file));
const imports = new Map(files.map((file) => [file, importsOf(file)]));
const folderOf = (file) => (file.includes('/') ? file.split('/')[0] : '.');

test('every folder has its place in the order', () => {
  expect([...new Set(files.map(folderOf))].filter((folder) => !ORDER.includes(folder))).toEqual([]);
  expect(imports.get('crewtop.ts')).toContain('commands/program.ts');
});

test('no file imports from a later folder', () => {
  const rank = (file) => ORDER.indexOf(folderOf(file));
  const wrong = files.flatMap((file) =>
    imports.get(file).flatMap((other) => (rank(other) > rank(file) ? `${file} > ${other}` : [])),
  );
  expect(wrong).toEqual([]);
});

test('no imports form a circle', () => {
  const circles = [];
  const done = new Set();
  const visit = (file, path) => {
    if (path.includes(file)) circles.push([...path.slice(path.indexOf(file)), file].join(' > '));
    if (path.includes(file) || done.has(file)) return;
    for (const other of new Set(imports.get(file))) visit(other, [...path, file]);
    done.add(file);
  };
  for (const file of files) visit(file, []);
  expect(circles).toEqual([]);
});
