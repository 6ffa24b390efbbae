import { parse } from 'yaml';
import * as z from 'zod/mini';
import { attempt } from '../../basics/errors.ts';
import { label } from '../../basics/excerpt.ts';
import { parser, text } from '../parsing/schema.ts';

export interface Definition {
  readonly name: string;
  readonly model?: string;
  readonly isolated: boolean;
}

const parseFields = parser(() => z.object({ name: text, description: text, model: text, isolation: text }));

const parseYaml = (source: string) => attempt(() => parse(source, { uniqueKeys: false, logLevel: 'error' }) ?? {});

const isQuoted = (value: string) => /^(".*"|'.*')$/.test(value);

/** The client forgives what strict YAML refuses, such as a colon in a description, by quoting and trying again. */
const forgive = (source: string) =>
  source
    .replace(/^([a-zA-Z_-]+):[ \t]+(.+)$/gm, (line, key: string, value: string) =>
      !isQuoted(value) && /[{}[\]*&#!|>%@`]|: /.test(value) ? `${key}: ${JSON.stringify(value)}` : line,
    )
    .replace(/^\t+/gm, (tabs) => '  '.repeat(tabs.length));

const FRONTMATTER = /^---[ \t]*\n(.*?)^---/ms;

const readYaml = (source: string) => parseYaml(source) ?? parseYaml(forgive(source));

/** Whether a skill's Markdown file sets tools or hooks of its own. The client asks before it runs such a skill. */
export function skillSetsToolsOrHooks(source: string): boolean {
  const lines = source.replaceAll('\r\n', '\n');
  const fields = lines.startsWith('---') ? readYaml(FRONTMATTER.exec(lines)?.[1] ?? '') : undefined;
  return ['allowed-tools', 'disallowed-tools', 'hooks'].some((key) => Object.keys(fields?.[key] ?? {}).length > 0);
}

/** An agent's Markdown file: its definition, why the client skips it, or undefined if it is not meant as one. */
export function readDefinition(source: string): { definition: Definition } | { fault: string } | undefined {
  const lines = source.replaceAll('\r\n', '\n');
  if (!/^\s*---[ \t]*\n/.test(lines)) return undefined;
  if (!lines.startsWith('---')) return { fault: '`---` is not its first line' };
  const frontmatter = FRONTMATTER.exec(lines)?.[1];
  if (frontmatter === undefined) return { fault: 'its frontmatter has no closing `---`' };

  const fields = parseFields(readYaml(frontmatter));
  if (!fields) return { fault: 'its frontmatter is not valid YAML' };
  if (!fields.name) return { fault: 'it has no `name` that is text' };
  if (/:|^-/.test(fields.name) || fields.name.length > 256) {
    return { fault: 'its `name` has a colon, a leading dash or over 256 characters' };
  }
  if (!fields.description) return { fault: 'it has no `description` that is text' };
  // `Haiku` is the alias, but a gateway's own name for a model keeps its case.
  const model = fields.model ? label(fields.model).replace(/^[a-z]+$/i, (word) => word.toLowerCase()) : undefined;
  return { definition: { name: label(fields.name), model, isolated: fields.isolation === 'worktree' } };
}
