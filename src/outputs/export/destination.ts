// Where an export goes. There is no default: crewtop connects only to an address that the user names.
import { InputError } from '../../basics/errors.ts';
import { type OtlpSignal, SIGNALS } from './telemetry.ts';

export interface Endpoint {
  readonly signal: OtlpSignal;
  readonly url: string;
}

/** Empty where the environment has turned OpenTelemetry off. */
export type Destination = readonly Endpoint[];

type Environment = Readonly<Record<string, string | undefined>>;

const PREFIX = 'OTEL_EXPORTER_OTLP';

/** Without a password or a query, either of which may be a secret. */
export function shownUrl({ url }: Endpoint): string {
  const { origin, pathname } = new URL(url);
  return origin + pathname;
}

function parseUrl(text: string, from: string): URL {
  const url = URL.parse(text);
  if (url?.protocol === 'http:' || url?.protocol === 'https:') return url;
  throw new InputError(`${from} must be an http or https URL, such as http://localhost:4318`);
}

const pathOf = (signal: OtlpSignal) => `/v1/${signal}`;
const basePathOf = ({ pathname }: URL) => pathname.replace(/\/$/, '');

function under(base: URL, signal: OtlpSignal): Endpoint {
  const url = new URL(base);
  url.pathname = basePathOf(url) + pathOf(signal);
  return { signal, url: url.href };
}

/** A URL that already ends in a signal's path takes that signal alone. */
function fromFlag(text: string, signal: OtlpSignal): Endpoint | undefined {
  const url = parseUrl(text, 'the value after --send');
  const only = SIGNALS.find((one) => basePathOf(url).endsWith(pathOf(one)));
  if (!only) return under(url, signal);
  return only === signal ? { signal, url: url.href } : undefined;
}

function fromEnvironment(env: Environment, signal: OtlpSignal): Endpoint | undefined {
  const own = `${PREFIX}_${signal.toUpperCase()}`;
  const [ownUrl, base] = [env[`${own}_ENDPOINT`]?.trim(), env[`${PREFIX}_ENDPOINT`]?.trim()];
  if ((ownUrl || base) && (env[`${own}_PROTOCOL`] || env[`${PREFIX}_PROTOCOL`])?.trim() === 'grpc') {
    throw new InputError(
      `${PREFIX}_PROTOCOL asks for grpc, and crewtop sends OTLP over HTTP. Give that address after --send: its port is usually 4318.`,
    );
  }
  if (ownUrl) return { signal, url: parseUrl(ownUrl, `${own}_ENDPOINT`).href };
  return base ? under(parseUrl(base, `${PREFIX}_ENDPOINT`), signal) : undefined;
}

/** `send` is the flag's value: a URL, or true for the standard variables. */
export function destinationOf(send: string | true, env: Environment = process.env): Destination {
  const is = (name: string, value: string) => env[name]?.trim().toLowerCase() === value;
  const signals = SIGNALS.filter((signal) => !is(`OTEL_${signal.toUpperCase()}_EXPORTER`, 'none'));
  if (is('OTEL_SDK_DISABLED', 'true') || signals.length === 0) return [];
  const found = signals.flatMap((one) => (send === true ? fromEnvironment(env, one) : fromFlag(send, one)) ?? []);
  if (found.length === 0 && send === true)
    throw new InputError(`--send needs a URL, after it or in ${PREFIX}_ENDPOINT`);
  return found;
}
