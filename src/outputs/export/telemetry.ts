// A finished run as plain spans and sums. `otlp.ts` turns them into OpenTelemetry's own forms.
import type { RunPeriod } from '../../analysis/session/join.ts';

/** What is not known is undefined, and is left out. */
export type Attributes = Readonly<Record<string, string | number | boolean | undefined>>;

export interface SpanEvent {
  readonly name: string;
  readonly at: number;
  readonly attributes: Attributes;
}

export const RUN_KEY = 'run';

export interface RunSpan {
  /** Unique in its run, and the same at each export. The span's id is made from it. */
  readonly key: string;
  /** Absent for the run's own span. */
  readonly parentKey?: string;
  readonly name: string;
  readonly kind: 'internal' | 'client';
  readonly from: number;
  readonly to: number;
  /** A short fixed word for the kind of failure, never an error's text. */
  readonly errorType?: string;
  readonly attributes: Attributes;
  readonly events?: readonly SpanEvent[];
}

export interface RunSum {
  readonly name: string;
  readonly description: string;
  readonly unit: string;
  readonly points: readonly { readonly attributes: Attributes; readonly value: number }[];
}

export interface Telemetry extends RunPeriod {
  /** The same at each export of the run. The ids of its trace and spans are made from it. */
  readonly runId: string;
  readonly spans: readonly RunSpan[];
  readonly sums: readonly RunSum[];
}

export const SIGNALS = ['traces', 'metrics'] as const;
export type OtlpSignal = (typeof SIGNALS)[number];
