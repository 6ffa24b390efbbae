// The client asks before it changes one of these, whatever the allow rules say.

const NAMES: ReadonlySet<string> = new Set(
  `.git .claude .vscode .idea .husky .cargo .devcontainer .yarn .mvn
  .bashrc .bash_profile .bash_login .bash_logout .bash_aliases .zshrc .zprofile .zshenv .zlogin .zlogout .profile .envrc
  .gitconfig .gitmodules .pre-commit-config.yaml lefthook.yml lefthook.yaml .lefthook.yml .lefthook.yaml
  .npmrc .yarnrc .yarnrc.yml .pnp.cjs .pnp.loader.mjs .pnpmfile.cjs bunfig.toml .bunfig.toml
  .bazelrc .bazelversion .bazeliskrc gradle-wrapper.properties maven-wrapper.properties
  .mcp.json .claude.json .devcontainer.json .ripgreprc pyrightconfig.json`.split(/\s+/),
);

/** Windows would take it for another path. The client asks about it on every system, even before reading it. */
export const isAmbiguous = (path: string): boolean => /~\d|[. ]$/.test(path);

export function isProtected(path: string): boolean {
  const names = path.toLowerCase().split('/');
  return names.some((name, at) => {
    const next = names[at + 1];
    return NAMES.has(name) ? !(name === '.claude' && next === 'worktrees') : name === '.config' && next === 'git';
  });
}
