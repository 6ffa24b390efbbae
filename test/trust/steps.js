// Sessions written as a list of steps.
import { reportOf } from '../support/pipeline.js';
import { toolUse, transcript } from '../support/records.js';

/** A shell call and its result, as the client records them. */
export const sh = (command, output = '', exitCode = 0) => ({
  tool: 'Bash',
  input: { command },
  content:
    exitCode === 0 ? output.trim() || '(Bash completed with no output)' : `Exit code ${exitCode}\n${output.trim()}`,
  isError: exitCode !== 0,
});

export const edit = (path, before = 'a', after = 'b') => ({
  tool: 'Edit',
  input: { file_path: path, old_string: before, new_string: after },
});

/** A step may be a function of the thread's builders, which gives its own records. */
export const recordsOf = (thread, steps, prefix = 'call') =>
  steps.flatMap((step, at) => {
    if (typeof step === 'function') return step(thread);
    const { tool, input, content, ...fields } = step;
    return [thread.call(toolUse(`${prefix}${at}`, tool, input)), thread.answer(`${prefix}${at}`, content, fields)];
  });

export function reportOfSteps(steps, { cwd, ...options } = {}) {
  const t = transcript({ cwd });
  return reportOf([t.prompt(), ...recordsOf(t, steps), t.reply()], options);
}

export const trustOf = (...steps) => reportOfSteps(steps).trust;

export const resultsOf = (...call) => trustOf(sh(...call)).checks.map(({ result }) => result);
