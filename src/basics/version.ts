/** Whether the client is older than `release`. One of unknown version is taken to be current. */
export function isBefore(version: string | undefined, release: string): boolean {
  if (!version) return false;
  const parts = version.split('.').map((part) => Number.parseInt(part, 10));
  for (const [index, part] of release.split('.').map(Number).entries()) {
    if (parts[index] !== part) return (parts[index] ?? 0) < part;
  }
  return false;
}
