// The board over the targets that the person named, in the order given.
import { basename, dirname } from 'node:path';
import { InputError } from '../../basics/errors.ts';
import { unique } from '../../basics/lists.ts';
import { statOf } from '../sources/files.ts';
import { fileAt, fullestTranscriptOf } from '../sources/projects.ts';
import { type Client, clientsIn } from '../sources/registry.ts';
import { inputOf } from '../sources/target.ts';
import type { MonitorOptions } from './attachment.ts';
import { Board } from './board.ts';
import { BoardRow } from './board-row.ts';
import type { Channel } from './channel.ts';
import type { Listing } from './listing.ts';
import { LiveMonitor } from './live.ts';

/** The shortest form that tells the targets apart: their files' names, their folders, or each as it was given. */
function namesOf(targets: readonly string[]): readonly string[] {
  const forms = [targets.map((target) => basename(target)), targets.map((target) => basename(dirname(target)))];
  return forms.find((names) => unique(names).length === targets.length && !names.includes('.')) ?? targets;
}

export class JobList extends Board {
  readonly scope = { kind: 'jobs' } as const;

  constructor(named: readonly string[], options: MonitorOptions) {
    super(options);
    const clients = clientsIn(options);
    const targets = unique(named);
    const names = namesOf(targets);
    for (const [index, target] of targets.entries()) {
      const isPipe = target === '-' || statOf(target)?.isFIFO();
      if (isPipe)
        throw new InputError(`${target} is a pipe, which can only be watched alone. Write the log to a file.`);
      const id = `job ${index + 1}`;
      const name = options.redact ? id : (names[index] ?? target);
      const input = inputOf(target, options, clients);
      this.rows.set(id, new BoardRow(id, options, this.onRowChange, { input, name }));
    }
  }

  channelFor(id: string): Channel | undefined {
    const row = this.rows.get(id);
    return row && new LiveMonitor(row.input, this.options);
  }

  protected refresh(clients: readonly Client[]): void {
    for (const row of this.rows.values()) {
      const { input } = row;
      if (input.kind === 'session') row.refreshFile(fullestTranscriptOf(this.options, input.id));
      if (input.kind === 'file') row.refreshFile(fileAt(input.path, row.id));
      row.refreshClients(clients);
    }
  }

  protected list(): Listing[] {
    return [...this.rows.values()].map(({ listing }) => listing);
  }

  protected worthReading(inSight: readonly BoardRow[]): BoardRow[] {
    return unique([...inSight, ...this.rows.values()]);
  }
}
