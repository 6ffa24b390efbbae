// Some processes outlive the one that started them: the client's daemon, or a command of tmux's status bar. They would
// go on writing into a folder that is being removed.
import fs from 'node:fs';

function inherited(pid) {
  try {
    return fs.readFileSync(`/proc/${pid}/environ`, 'utf8').split('\0');
  } catch {
    return [];
  }
}

function kill(pid) {
  try {
    process.kill(Number(pid), 'SIGKILL');
  } catch (error) {
    if (error.code !== 'ESRCH') throw error;
  }
}

/** Ends each process that was given `variable`, a `NAME=VALUE` of one run alone, and returns once all are gone. Linux only. */
export function endProcessesWith(variable) {
  if (process.platform !== 'linux') return;
  for (;;) {
    const left = fs.readdirSync('/proc').filter((pid) => /^\d+$/.test(pid) && inherited(pid).includes(variable));
    if (left.length === 0) return;
    left.forEach(kill);
  }
}
