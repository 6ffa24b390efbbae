import fs from 'node:fs';

/** The first code block under a heading of docs/recipes.md, so that what is checked is what people copy. */
export function recipe(heading) {
  const [, section] = fs.readFileSync('docs/recipes.md', 'utf8').split(`\n## ${heading}\n`);
  if (!section) throw new Error(`docs/recipes.md has no heading "${heading}"`);
  return /^```\w+\n(.*?)^```$/ms.exec(section)[1];
}
