// Turns unbash's syntax tree into simple commands and the groups around them.
import type * as Syntax from 'unbash';
import { forEachChild, parse } from 'unbash';
import type { Expansion, Group, Joint, Redirection, ShellCommand, SimpleCommand, Step, Word } from './command.ts';
import { unwrap } from './wrappers.ts';

type Draft<T> = { -readonly [Key in keyof T]: T[Key] };

/** The text that a node's offsets refer to, and the group that holds the node. */
interface Scope {
  readonly source: string;
  readonly parent: Group | undefined;
}

const GROUP_KINDS: Record<Exclude<Syntax.CommandNode['type'], 'Command' | 'Redirected'>, Group['kind']> = {
  Subshell: 'subshell',
  Coproc: 'subshell',
  BraceGroup: 'braces',
  If: 'if',
  Case: 'case',
  For: 'loop',
  ArithmeticFor: 'loop',
  Select: 'loop',
  While: 'loop',
  Function: 'function',
  TestCommand: 'test',
  ArithmeticCommand: 'test',
};

const EXPANSION_KINDS: Partial<Record<Syntax.SyntaxNode['type'], Expansion['kind']>> = {
  SimpleExpansion: 'variable',
  ParameterExpansion: 'variable',
  CommandExpansion: 'command',
  ProcessSubstitution: 'process',
  ArithmeticExpansion: 'arithmetic',
  Glob: 'glob',
  ExtendedGlob: 'glob',
  BraceExpansion: 'braces',
};

/** The syntax tree takes up to a thousand times the memory of its text. */
export const LONGEST_COMMAND = 100_000;

const UNJOINED = { joint: undefined, previous: undefined, next: undefined, negated: false };

function redirectionKind({ type, operator }: Syntax.Redirection, target: Word): Redirection['kind'] {
  if (type !== 'Redirect') return 'text';
  if (operator.endsWith('&') && /^(\d+-?|-)$/.test(target.value)) return 'duplicate';
  return operator.includes('>') ? 'write' : 'read';
}

class CommandCollector {
  readonly commands: SimpleCommand[] = [];
  readonly groups: Group[] = [];
  hasErrors = false;

  script(script: Syntax.ParsedScript, scope: Scope): void {
    if (script.errors?.length) this.hasErrors = true;
    else this.#list(script.commands, { ...scope, source: script.source ?? scope.source });
  }

  #list(statements: readonly Syntax.Statement[], scope: Scope): void {
    let last: Draft<Step> | undefined;
    const add = (node: Syntax.PipelineNode | Syntax.AndOr, joint: Joint, negated: boolean): void => {
      if (node.type === 'AndOr' || node.type === 'Pipeline') {
        const negates = node.type === 'Pipeline' && node.prefixes.some((prefix) => prefix.type === 'Negation');
        for (const [at, part] of node.commands.entries()) add(part, node.operators[at] ?? joint, negates);
        return;
      }
      const step = Object.assign(this.#step(node, scope), { joint, negated, previous: last });
      if (last) last.next = step;
      last = step;
    };
    for (const statement of statements) add(statement.command, statement.background ? '&' : ';', false);
    if (last?.joint === ';') last.joint = undefined;
  }

  #step(node: Syntax.CommandNode, scope: Scope): Draft<Step> {
    if (node.type === 'Command') return this.#simple(node, scope);
    if (node.type === 'Redirected') {
      const redirections = node.redirects.map((redirect) => this.#redirection(redirect, scope));
      return Object.assign(this.#step(node.command, scope), { redirections });
    }
    const words: Word[] = [];
    const group = this.#group(GROUP_KINDS[node.type], words, scope);
    const inside = { ...scope, parent: group };
    const visit = (child: Syntax.SyntaxNode): void => {
      if (child.type === 'CompoundList') this.#list(child.commands, inside);
      else if (child.type === 'Command') this.#simple(child, inside);
      else if (child.type === 'Word') words.push(this.#word(child, inside));
      else if (child.type === 'Script') this.#substitution(child, inside);
      else forEachChild(child, visit);
    };
    forEachChild(node, visit);
    return group;
  }

  #group(kind: Group['kind'], words: readonly Word[], { parent }: Scope): Group {
    const group = { kind, words, redirections: [], parent, ...UNJOINED };
    this.groups.push(group);
    return group;
  }

  #substitution(script: Syntax.ParsedScript, scope: Scope): void {
    this.script(script, { ...scope, parent: this.#group('substitution', [], scope) });
  }

  #simple(node: Syntax.Command, scope: Scope): SimpleCommand {
    const assignments = node.prefix
      .filter((part) => part.type === 'Assignment')
      .map((part) => ({ name: part.name, value: this.#word(part.value, scope) }));
    const words = (node.name ? [node.name, ...node.args] : []).map((word) => this.#word(word, scope));
    const command: SimpleCommand = {
      kind: 'simple',
      text: scope.source.slice(node.pos, node.end),
      assignments,
      words,
      redirections: node.redirects.map((redirect) => this.#redirection(redirect, scope)),
      parent: scope.parent,
      ...unwrap(words),
      ...UNJOINED,
    };
    this.commands.push(command);
    return command;
  }

  #redirection(node: Syntax.Redirection, scope: Scope): Redirection {
    const written = node.type === 'HereDoc' ? node.body : node.target;
    const target = written ? this.#word(written, scope) : { text: '', value: '', expansions: [] };
    return {
      kind: redirectionKind(node, target),
      operator: node.operator,
      descriptor: node.descriptor?.type === 'FileDescriptor' ? node.descriptor.value : undefined,
      target,
      expandsText: node.type === 'HereDoc' && !node.delimiter?.quoted,
    };
  }

  #word(node: Syntax.CommandArgument | Syntax.ArrayValue | Syntax.HereDocBody, scope: Scope): Word {
    const expansions: Expansion[] = [];
    const findScripts = (part: Syntax.SyntaxNode): void =>
      part.type === 'Script' ? this.#substitution(part, scope) : forEachChild(part, findScripts);
    const findExpansions = (part: Syntax.SyntaxNode, quoted: boolean): void => {
      const kind = EXPANSION_KINDS[part.type];
      if (kind) {
        const first = this.commands.length;
        findScripts(part);
        const text = scope.source.slice(part.pos, part.end);
        expansions.push({ kind, text, quoted, commands: this.commands.slice(first) });
      } else forEachChild(part, (child) => findExpansions(child, quoted || part.type === 'DoubleQuoted'));
    };
    findExpansions(node, node.type === 'HereDocBody');
    const text = scope.source.slice(node.pos, node.end);
    return { text, value: valueOfWord(node) ?? text, expansions };
  }
}

function valueOfWord(node: Syntax.SyntaxNode): string | undefined {
  if (node.type === 'Assignment' && node.value.type === 'Word') return `${node.name}=${node.value.value}`;
  return node.type === 'Word' ? node.value : undefined;
}

/** Undefined if the text is too long, or any part of it does not parse. The argument of `sh -c` is a word like any other. */
export function parseShell(source: string, parent?: Group): ShellCommand | undefined {
  if (source.length > LONGEST_COMMAND) return undefined;
  const collector = new CommandCollector();
  try {
    collector.script(parse(source), { source, parent });
  } catch (error) {
    // A sum of many thousand terms is a tree too deep for the stack.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
  return collector.hasErrors ? undefined : collector;
}
