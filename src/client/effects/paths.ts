// What a path is, by its name.

const TEMPORARY = /^\/(tmp|var\/tmp|var\/folders|dev\/shm|run\/user)(\/|$)/;
const GENERATED =
  /^(node_modules|bower_components|__pycache__|__pypackages__|\.?venv[\d_-]*|.*\bscratch(pad)?|cmake-build-.*|build[-_](debug|release)|\.?te?mp([-_.].*)?|.*[-_.]te?mp|\.?coverage.*|htmlcov|\.nyc_output|\..*cache|Caches|DerivedData|Pods|.*\.egg-info|\.eggs|.*\.tsbuildinfo|.*\.(log|pyc|bak|orig|swp)|\.(next|nuxt|output|turbo|vite|svelte-kit|astro|angular|expo|vercel|wrangler|docusaurus|gradle|tox|nox|terraform|build|dart_tool|npm|yarn|pnpm-store|DS_Store)|_build|_site|dist([-_].*)?|storybook-static|test-results|playwright-report|.*\.lock|.*-lock\.(json|yaml))$/;
/** Under a folder of sources, these are as likely to be modules. */
const OFTEN_GENERATED = /^(build|out|target|obj|bin|cache|vendor|artifacts|logs)$/;
const SOURCES = /^(src|lib|app|internal|pkg|cmd)$/;
const SOURCE_FILE =
  /\.([cm]?[jt]sx?|vue|svelte|astro|s?css|html|pyi?|go|mod|rs|java|kts?|scala|gradle|rb|erb|cs|fs|csproj|[ch](pp)?|cc|swift|mm?|php|exs?|dart|lua|zig|sh|sql|proto|graphql|prisma|tf|jsonc?|ya?ml|toml|xml|ini|cfg)$|\/(Makefile|Dockerfile|Gemfile|Rakefile|[Jj]ustfile)$/;
const TEST_FILE =
  /\/(__tests__|tests?|specs?|e2e)\/|[._-](test|spec|cy)s?\.\w+$|\/test_[^/]*$|(Tests?|IT|Spec)\.\w+$|\.rs$/;
const SECRET_FILE =
  /\/(\.env(\.[\w.-]+|\*)?|[\w.-]+\.env|\.dev\.vars|id_(rsa|dsa|ecdsa|ed25519)[\w-]*|[^/]+\.(pem|key|p12|pfx|p8|jks|keystore)|\.netrc|\.pgpass|\.pypirc|\.git-credentials|[\w.-]*credentials(\.(json|toml|ya?ml))?|secrets?\.(json|toml|ya?ml)|service[-_]?account[\w.-]*\.json|\.kube\/config|\.codex\/auth\.json|\.docker\/config\.json|gh\/hosts\.yml)$|^\/(~|root|(home|Users)\/[^/]+)\/\.npmrc$|^\/etc\/shadow$/;
const NO_SECRET =
  /(?<![a-z])(example|sample|template|tmpl|dist|defaults?|schema|pub|public|pubkey|(cert|ca|chain|fullchain)(?![^/]*key))(?![a-z])[^/]*$|\/(process|import\.meta)\.env$/i;

/** On macOS `/tmp` and `/var` are links into `/private`, and records use both spellings. */
export const withoutPrivate = (path: string): string => path.replace(/^\/private(?=\/(tmp|var)\b)/, '');

/** A project may lie there too, which only the whole session tells. */
export const isTemporary = (path: string): boolean => TEMPORARY.test(withoutPrivate(path));

/** Caches, build output and scratch folders. The folders that lead to the project say nothing. */
export function isGenerated(path: string, project: string): boolean {
  const [names, above] = [withoutPrivate(path).split('/'), withoutPrivate(project).split('/')];
  const own = names.slice(Math.max(isTemporary(path) ? 3 : 0, commonLength(names, above)));
  const isInProject = commonLength(names, above) === above.length;
  // Android's main module is named `app`.
  const isSource = own.some((name, at) => SOURCES.test(name) && !(name === 'app' && own[at + 1] === 'build'));
  return own.some(
    (name) => GENERATED.test(name) || (!isSource && (isInProject || name === 'cache') && OFTEN_GENERATED.test(name)),
  );
}

function commonLength(a: readonly string[], b: readonly string[]): number {
  const differs = b.findIndex((name, at) => name !== a[at]);
  return differs < 0 ? b.length : differs;
}

export const isProse = (path: string): boolean => /\.(md|txt|rst)$/i.test(path);
export const isSourceFile = (path: string): boolean => SOURCE_FILE.test(path);
/** Rust keeps its tests beside the code. */
export const mayHoldTests = (path: string): boolean => TEST_FILE.test(path) && isSourceFile(path);
export const isSecretFile = (path: string): boolean => SECRET_FILE.test(path) && !NO_SECRET.test(path);
export const isPlanOrMemory = (path: string): boolean =>
  /\/\.?claude[^/]*\/(plans|agent-memory|projects\/[^/]+\/memory)\//.test(path);

/** The file in which the client collects what a background shell prints. */
export const shellWithOutputIn = (path: string): string | undefined => /\/tasks\/([\w-]+)\.output$/.exec(path)?.[1];

/** Stands for the project of a log that does not name it. */
export const UNNAMED_PROJECT = '/unnamed';
