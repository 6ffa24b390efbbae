import { readdirSync, readFileSync } from 'node:fs';

function licenceOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|notice)/i.test(file))
    .map((file) => readFileSync(`${folder}/${file}`, 'utf8').trim());
  // A package without a licence file states its copyright at the top of its source.
  return { heading: `${name} ${version} (${license})`, texts };
}

const openingComment = (path) => /^\s*\/\*.*?\*\//s.exec(readFileSync(path, 'utf8'))?.[0];

/** The licence of each package that one of these bundled files belongs to. */
export function licencesOf(paths) {
  const folderOf = (path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0];
  const sections = [...new Set(paths.flatMap((path) => folderOf(path) ?? []))].sort().map((folder) => {
    const { heading, texts } = licenceOf(folder);
    const notice = () =>
      paths
        .filter((path) => folderOf(path) === folder)
        .map(openingComment)
        .find(Boolean);
    return `${heading}\n\n${texts.join('\n\n') || (notice() ?? '')}\n`;
  });
  return ['crewtop is bundled with these packages.\n', ...sections].join(`\n${'-'.repeat(80)}\n`);
}
