import { type Command, Option } from 'commander';
import { addCommand, flagsOf, TARGET } from './common.ts';
import { withRules } from './guard-rules.ts';

export const sendOption = (): Option =>
  new Option('--send [url]', 'post to this OTLP/HTTP endpoint, or to the one in OTEL_EXPORTER_OTLP_ENDPOINT');

export function defineExport(program: Command): void {
  const description = 'print finished runs as OpenTelemetry spans and metrics, or send them';
  const command = addCommand(program, 'export', description, 'session')
    .argument('<target...>', TARGET)
    .addOption(sendOption())
    .option('--again', 'send a run that was already sent there')
    .option('--steps', 'add a span for each reply and each tool call')
    .addOption(new Option('--every-session', 'export each session in a log, not only the last').conflicts('session'));
  withRules(command).action(async (targets, _, called) =>
    (await import('../export.ts')).exportRuns(targets, flagsOf(called)),
  );
}
