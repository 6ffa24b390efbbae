// `crewtop setup`: puts `crewtop line` in the client's status line, and prints the lines for tmux and the shell.
import { basename, delimiter, isAbsolute, join } from 'node:path';
import { createInterface } from 'node:readline/promises';
import { builtFile } from '../../basics/built-files.ts';
import { holdsSecret } from '../../basics/secrets.ts';
import { shellQuoted } from '../../basics/shell-quote.ts';
import { readSettings } from '../../client/settings/settings.ts';
import {
  statusLineCommandIn,
  statusLineEntry,
  withoutStatusLine,
  withStatusLine,
} from '../../client/settings/status-line-entry.ts';
import type { SimpleCommand } from '../../client/shell/command.ts';
import { commandsRunBy } from '../../client/shell/scripts.ts';
import { clientHome } from '../../runtime/sources/client-home.ts';
import { realPath, statOf } from '../../runtime/sources/files.ts';
import { printed, printLines } from '../output.ts';
import { UserSettingsFile } from './settings-file.ts';

/** `crewtop` where the client will find it by that name, and else its path. `npx` adds to the PATH only for a moment. */
function ownProgram(): string {
  const path = realPath(builtFile('crewtop.js'));
  const folders = (process.env.PATH ?? '')
    .split(delimiter)
    .filter((folder) => isAbsolute(folder) && !folder.endsWith('node_modules/.bin'));
  return folders.some((folder) => statOf(join(folder, 'crewtop'))) ? 'crewtop' : shellQuoted(path);
}

const printsLine = ({ program, args }: SimpleCommand) => /^crewtop(\.js)?$/.test(program) && args[0] === 'line';

/** Whether it is just what `setup` writes, wherever crewtop was installed then. */
function isOwnCommand(command: string): boolean {
  const [only] = commandsRunBy(command);
  return only !== undefined && printsLine(only) && command === `${only.words[0]?.text} line`;
}

/** Each gets the client's JSON, and prints a line of its own. */
const bothLines = (theirs: string, ours: string) =>
  `input=$(cat); printf '%s\\n' "$(printf '%s' "$input" | sh -c ${shellQuoted(theirs)})"; printf '%s' "$input" | ${ours}`;

async function isAgreed(): Promise<boolean> {
  await printed();
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  // Ctrl-D and Ctrl-C close it with no answer.
  const closed = new Promise<string>((done) => terminal.once('close', () => done('')));
  const answer = await Promise.race([terminal.question('Make this change? [y/N] ').catch(() => ''), closed]);
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}

async function addStatusLine(file: UserSettingsFile, ours: string, isConfirmed: boolean): Promise<string[]> {
  const text = file.read();
  const theirs = statusLineCommandIn(text);
  if (theirs !== undefined && (theirs === ours || !isOwnCommand(theirs))) {
    if (commandsRunBy(theirs).some(printsLine)) return [`The status line in ${file.name} already runs crewtop.`];
    const both = bothLines(theirs && !holdsSecret(theirs) ? theirs : 'YOUR COMMAND', ours);
    return [
      `${file.name} has another status line, which stays. To have both, put this in its place:`,
      '',
      `  ${statusLineEntry(both)}`,
    ];
  }
  if (!isConfirmed) {
    printLines([
      `This puts crewtop in Claude Code's status line, with one entry in ${file.name}:`,
      '',
      `  ${statusLineEntry(ours)}`,
      '',
    ]);
    if (!process.stdin.isTTY || !process.stdout.isTTY)
      return ['Nothing was changed. To make the change: crewtop setup --yes'];
    // The client may have written the file while the question was open, so it is read again.
    return (await isAgreed()) ? addStatusLine(file, ours, true) : ['Nothing was changed.'];
  }
  const changed = withStatusLine(text, ours);
  file.write(changed);
  const read = readSettings(changed.trimStart());
  return [
    `crewtop is now the status line in ${file.name}. To take it back: crewtop setup --undo`,
    ...('fault' in read
      ? [`It will show once this is mended, for which Claude Code ignores the whole file: ${read.fault}`]
      : []),
  ];
}

function removeStatusLine(file: UserSettingsFile): string {
  const text = file.read();
  const command = statusLineCommandIn(text);
  if (command === undefined) return `${file.name} has no status line, so nothing was changed.`;
  if (!isOwnCommand(command)) return `The status line in ${file.name} is not the one that setup adds, so it stays.`;
  file.write(withoutStatusLine(text));
  return `crewtop is no longer the status line in ${file.name}.`;
}

function tmuxLines(program: string): string[] {
  const quoted = (text: string) => `"${text.replace(/["$\\]/g, '\\$&')}"`;
  return [
    'For tmux, in ~/.tmux.conf: all sessions in the status bar, and the screen in a popup on prefix T.',
    '',
    '  set -g status-interval 2',
    '  set -g status-right-length 60',
    `  set -g status-right ${quoted(`#(${program.replaceAll('#', '##')} line --all --tmux)`)}`,
    // With -EE the popup stays open after an error, so that the message can be read.
    `  bind-key T display-popup -EE -w 90% -h 90% -d "#{pane_current_path}" ${quoted(program)}`,
  ];
}

function completionLines(program: string): string[] {
  const shell = basename(process.env.SHELL ?? '');
  const [file, line] =
    shell === 'fish'
      ? ['~/.config/fish/config.fish', `${program} setup --completions fish | source`]
      : shell === 'zsh'
        ? ['~/.zshrc', `eval "$(${program} setup --completions zsh)"`]
        : ['~/.bashrc', `eval "$(${program} setup --completions bash)"`];
  return [`For completions, in ${file}:`, '', `  ${line}`];
}

export async function setup({ yes = false, undo = false }): Promise<void> {
  const file = new UserSettingsFile(clientHome());
  if (undo) return printLines([removeStatusLine(file)]);
  const program = ownProgram();
  const outcome = await addStatusLine(file, `${program} line`, yes);
  printLines([...outcome, '', ...tmuxLines(program), '', ...completionLines(program)]);
}
