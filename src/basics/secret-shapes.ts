// What keys and tokens look like, by issuer. Lengths are open-ended, so that a longer or a cut one is still found.

const TOKENS = {
  onePassword: /ops_ey[\w+/=]{40,}/,
  age: /AGE-SECRET-KEY-1[A-Z\d]{40,}/,
  anthropicAndOpenAi: /\bsk-(?:(?:ant|proj|svcacct|admin|or)-[\w-]{20,}|[A-Za-z\d]{20,})/,
  atlassian: /ATATT3[\w=-]{40,}/,
  aws: /\b(?:AKIA|ASIA|ABIA|ACCA|A3T[A-Z\d])[A-Z\d]{16}\b/,
  databricks: /\bdapi[a-f\d]{32}(?:-\d)?/,
  digitalOcean: /\bdo[opr]_v1_[a-f\d]{40,}/,
  docker: /dckr_(?:pat|oat)_[\w-]{20,}/,
  doppler: /\bdp\.(?:pt|st|ct|sa)\.[\w.-]{30,}/,
  figma: /figd_[\w-]{30,}/,
  github: /gh[pousr]_[A-Za-z\d]{20,}\w*|github_pat_\w{20,}/,
  gitlab: /gl(?:pat|ptt|dt|rt|cbt|oas)-[\w-]{20,}(?:\.[\w-]+)*/,
  google: /AIza[\w-]{30,}|GOCSPX-[\w-]{20,}|\bya29\.[\w.-]{20,}/,
  grafana: /\bglc_[\w+/=]{30,}|\bglsa_\w{30,}/,
  groqAndOthers: /\b(?:gsk_|xai-|pplx-|r8_|hf_|sbp_|ntn_|secret_|vc[piakr]_)[A-Za-z\d]{24,}/,
  jwt: /\beyJ[\w-]{8,2000}\.eyJ[\w-]*(?:\.[\w-]*)?/,
  linear: /lin_api_\w{30,}/,
  mailgun: /\bkey-[a-f\d]{32}\b/,
  npm: /npm_[A-Za-z\d]{30,}/,
  pypi: /pypi-AgE[\w-]{30,}/,
  sendGrid: /\bSG\.[\w-]{16,64}\.[\w-]{16,}/,
  shopify: /shp(?:at|ca|pa|ss)_[A-Za-z\d]{30,}/,
  slack: /xox[abeoprs]-[\w-]{10,}|xapp-\d-[\w-]{10,}/,
  stripe: /\b[sr]k_(?:live|test)_[A-Za-z\d]{10,}|whsec_[\w+/=]{20,}/,
  telegram: /\d{8,10}:AA[\w-]{30,}/,
  twilio: /\bSK[a-f\d]{32}\b/,
  webhook: /(?:hooks\.slack\.com\/\w+|discord(?:app)?\.com\/api\/webhooks)\/[\w/-]{20,}/,
  vault: /\bhv[sbr]\.[\w-]{24,}/,
};

const anyOf = (...patterns: RegExp[]) => `(?:${patterns.map(({ source }) => source).join('|')})`;

/** Each of these is a secret as a whole. A private key whose end is cut off runs to the end of the text. */
export const SECRET_SHAPES = new RegExp(
  anyOf(/-----BEGIN[A-Z ]{0,20}PRIVATE KEY[\s\S]*?(?:-----END[A-Z ]{0,40}-----|$)/, ...Object.values(TOKENS)),
  'g',
);

/** A quoted value's end may be cut off. A quote before a space closes an earlier string, as in `grep "token=" src`. */
const VALUE = `(?!["'\`][,)]?\\s)${anyOf(
  /\\"[^"\n]{1,2000}"?/,
  /"(?:\\.|[^"\\\n]){1,2000}"?/,
  /\$?'[^'\n]{1,2000}'?/,
  /`[^\s`]{1,2000}`/,
  // `;`, `&` and `|` belong to a bare value, unless a space or the next parameter follows.
  /(?:[^\s"'`;&|]|[;&|](?![\s;&|]|[\w-]{1,40}=|$)){1,2000}/,
)}`;

/** A command's words up to one of its options: quoted strings and continued lines, but not the next command. */
const WORDS = `${anyOf(/"[^"]{0,500}"/, /'[^']{0,500}'/, /\\[\s\S]/, /&(?!&)/, /[^"'|;&\\\n]/)}{0,500}?`;

/** Each program, and its option that takes a password. */
const PASSWORD_OPTIONS = [
  // These are `find`'s options and Docker's ports, after a folder or an image that is called mysql.
  [/(?:mysql|mariadb)[\w-]*/, /-p(?!rint|rune|ath\b|\d+:\d)/],
  [/sshpass/, /-p */],
  [/mongo[a-z]*|(?<=\w )login/, /-p +/],
  [/redis-cli/, /-a +/],
  [/sqlcmd|zip|unzip/, /-P +/],
  [/htpasswd/, /-[a-zA-Z]{0,5}b[a-zA-Z]{0,5} +(?:\S+ +){1,2}(?=\S+\s*(?:$|[;&|]))/],
  [/gh secret set/, /(?:-b|--body)[ =]/],
] as const;

const UP_TO_PASSWORD = PASSWORD_OPTIONS.map(
  ([program, option]) => String.raw`\b${anyOf(program)}(?= )${WORDS}(?<=\s)${option.source}`,
).join('|');

const UP_TO_USER = String.raw`(?:\bcurl(?= )${WORDS}(?<=\s)(?:-[a-zA-Z]{0,5}u ?|--(?:proxy-)?user[ =])|--auth[ =]|\b(?:https?|xh)(?= )${WORDS}(?<=\s)-a )["']?`;

/** The first group of each is what leads up to a secret, and the second the secret. */
type Places = readonly RegExp[];

// Both user and password may hold an @. A URL that was taken for a path has lost a slash.
const IN_ADDRESSES: Places = [
  /(:\/\/?(?:[^\s:/@[]{0,100}:|[^\s:/]{1,100}:(?=[^\s/]{1,256}@)))((?!\d+[/?#])[^\s"']{1,256})(?=@)/g,
  // A token in the place of the user.
  /(:\/\/)([\w-]{20,256})(?=@)/g,
  // A database, as Go names it.
  /(\w:)([^\s"':]{1,256})(?=@tcp\()/g,
];

const IN_OPTIONS: Places = [
  new RegExp(`(${UP_TO_PASSWORD}|-pass(?:in|out)? pass:)(${VALUE})`, 'g'),
  new RegExp(String.raw`(${UP_TO_USER}[^\s:"']{0,100}:)([^\s"']+)`, 'g'),
  // A key in the place of the user.
  new RegExp(String.raw`(${UP_TO_USER})([\w-]{16,})(?=:["']?(?:\s|$))`, 'g'),
  new RegExp(String.raw`(\becho +(?:-n +)?)(${VALUE})(?= *\|[^|;\n]{0,200}--(?:password-stdin|with-token))`, 'g'),
];

const AFTER_WORDS: Places = [
  /(authorization\\?["']?\s{0,4}[:=]\s{0,4}\\?["']?(?:bearer|basic|token|bot|apikey) +)([^\s"'`\\]+)/gi,
  /(\bbearer +|authorization: [\w-]{1,20} +)((?=[\w.~+/-]{0,40}\d|[\w.~+/-]{24})[\w.~+/=-]{8,})/gi,
  /(cookie: *)([\w.-]{1,100}=[^"'\n]+)/gi,
  /(identified by +)('[^'\n]{1,200}'?)/gi,
  // A name and its value as two arguments, as in PHP's `define`.
  /(\(['"]\w{0,40}(?:password|secret)['"], *)('[^'\n]{1,200}'|"[^"\n]{1,200}")/gi,
  /(<password>)([^\s<]{1,200})(?=<\/)/gi,
  /(secret_access_key +)([\w/+]{40})/gi,
];

/** Places are searched only in a text that has their `sign`. Most texts have none, and it is quicker to look for. */
export const SECRET_PLACES: readonly { readonly sign: RegExp; readonly places: Places }[] = [
  { sign: /@/, places: IN_ADDRESSES },
  { sign: /\s-/, places: IN_OPTIONS },
  { sign: /authorization|bearer|cookie|identified|password|secret/i, places: AFTER_WORDS },
];

const NAME_END = anyOf(
  /pass(?:word|(?<!\/etc\/pass)wd|phrase)?|pwd|_pw|_pat/,
  /secrets?|token|(?:api )?key(?:s|_base)?|auth(?:orization)?|credentials?|sig(?:nature)?/,
);

/** What closes a name: a quote, a bracket or Markdown's bold. A type may follow, as in `token: str = "…"`. */
const NAME_CLOSE = /(?:\\?["']\]?|\*\*)?(?:: (?:str|string)(?= =))?/.source;

const ASSIGNMENT = /[ \t]{0,20}(?:[:?]=|=>|:\*\*(?= )|[:=])[ \t]{0,20}/.source;

/** The end of a name that may be a secret's, as in `TOKEN_PROD`, and what joins it to a value: `=`, `:`, a space or "is". */
export const SECRET_NAME = new RegExp(
  String.raw`(${NAME_END}(?:_[a-z\d]{1,12}){0,2})(${NAME_CLOSE}${ASSIGNMENT}| is:? |[ \t]+(?:\\\s+)?)`,
  'gi',
);

export const NAMED_VALUE = new RegExp(VALUE, 'y');
