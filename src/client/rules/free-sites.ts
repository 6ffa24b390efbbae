// The client fetches from some documentation sites without a rule. Its list is not published, so these are from trials.

const FREE =
  `docs.python.org developer.mozilla.org nodejs.org react.dev kubernetes.io doc.rust-lang.org nextjs.org vuejs.org
  www.typescriptlang.org git-scm.com docs.aws.amazon.com learn.microsoft.com code.claude.com platform.claude.com
  github.com/anthropics`.split(/\s+/);

const NOT_FREE = `github.com raw.githubusercontent.com docs.github.com stackoverflow.com www.npmjs.com pypi.org go.dev
  pkg.go.dev docs.rs docs.docker.com docs.anthropic.com en.wikipedia.org www.google.com`.split(/\s+/);

/** Addresses, private and reserved names, and hosts of APIs. */
const NO_DOCUMENTATION = /^[^.]*$|^[\d.]+$|^api\.|(^|\.)example\.|\.(test|local|localhost|internal|invalid|example)$/;

/** Undefined where it cannot be told. */
export function isFreeSite(address: string): boolean | undefined {
  const { hostname = '', pathname = '' } = URL.parse(address) ?? {};
  if (FREE.some((site) => `${hostname}${pathname}/`.startsWith(`${site}/`))) return true;
  return NOT_FREE.includes(hostname) || NO_DOCUMENTATION.test(hostname) ? false : undefined;
}
