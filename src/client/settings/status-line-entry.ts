// The `statusLine` entry in the text of a settings file. Adding and removing it leaves every other byte as it is.
import { applyEdits, type Node, parseTree } from 'jsonc-parser';

const KEY = 'statusLine';
const BOM = '\ufeff';
/** Without it the line stands still while the main thread waits for background subagents. */
const REFRESH_SECONDS = 2;

export const statusLineEntry = (command: string): string =>
  `"${KEY}": { "type": "command", "command": ${JSON.stringify(command)}, "refreshInterval": ${REFRESH_SECONDS} }`;

const endOf = ({ offset, length }: Node) => offset + length;

/** Of two properties with one name, the client takes the last. */
const propertyOf = (object: Node | undefined, name: string) =>
  object?.type === 'object' ? object.children?.findLast(({ children }) => children?.[0]?.value === name) : undefined;

function treeOf(text: string) {
  // A space in place of the mark keeps the offsets.
  const root = parseTree(text.startsWith(BOM) ? ` ${text.slice(1)}` : text);
  const entry = propertyOf(root, KEY);
  return { root, entry, command: propertyOf(entry?.children?.[1], 'command')?.children?.[1] };
}

const replaced = (text: string, offset: number, end: number, content = '') =>
  applyEdits(text, [{ offset, length: end - offset, content }]);

/** Undefined where there is no entry, and empty for one that names no command. */
export function statusLineCommandIn(text: string): string | undefined {
  const { entry, command } = treeOf(text);
  return entry && (command?.type === 'string' ? command.value : '');
}

/** Adds the entry, or changes only its command. The library's own `modify` would reformat the lines beside it. */
export function withStatusLine(text: string, newCommand: string): string {
  const { root, command } = treeOf(text);
  if (!root) return withStatusLine(`${text}{}\n`, newCommand);
  if (command) return replaced(text, command.offset, endOf(command), JSON.stringify(newCommand));
  const [first, last] = [root.children?.[0], root.children?.at(-1)];
  if (first && last) {
    const spacing = text.slice(root.offset + 1, first.offset);
    return replaced(text, endOf(last), endOf(last), `,${spacing}${statusLineEntry(newCommand)}`);
  }
  const lineEnd = text.includes('\r\n') ? '\r\n' : '\n';
  return replaced(text, root.offset + 1, root.offset + 1, `${lineEnd}  ${statusLineEntry(newCommand)}${lineEnd}`);
}

/** Takes away exactly what `withStatusLine` adds. */
export function withoutStatusLine(text: string): string {
  const { root, entry } = treeOf(text);
  if (!root?.children || !entry) return text;
  const at = root.children.indexOf(entry);
  const [before, after] = [root.children[at - 1], root.children[at + 1]];
  if (before) return replaced(text, endOf(before), endOf(entry));
  if (after) return replaced(text, entry.offset, after.offset);
  const lineEnd = /^\r?\n/.exec(text.slice(endOf(entry)))?.[0] ?? '';
  return replaced(text, root.offset + 1, endOf(entry) + lineEnd.length);
}
