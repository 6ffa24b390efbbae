// Delivers alerts: to the terminal for --notify, and to the person's own command for --on-alert.
import { plainJson } from '../basics/plain.ts';
import { alertJson, alertMessage } from '../outputs/alert.ts';
import type { Alert } from '../runtime/monitor/alerts.ts';
import { writeToTerminal } from '../runtime/terminal-queue.ts';
import { notification } from '../screen/escapes.ts';
import { runAlertCommand } from './alert-command.ts';

export interface AlertFlags {
  readonly notify?: boolean;
  readonly onAlert?: string;
}

/** Undefined where no flag asks for alerts. Delivering one never blocks. */
export function alertHandler({ notify, onAlert }: AlertFlags): ((alert: Alert) => void) | undefined {
  const terminal = notify ? [process.stdout, process.stderr].find(({ isTTY }) => isTTY) : undefined;
  if (!terminal && !onAlert) return undefined;
  return (alert) => {
    if (terminal) writeToTerminal(terminal.fd, notification(alertMessage(alert), process.env));
    if (onAlert) runAlertCommand(onAlert, `${plainJson(alertJson(alert), 0)}\n`);
  };
}
