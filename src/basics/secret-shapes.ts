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

/** Each of these is a secret as a whole. A private key whose end is cut off runs to the end of the text. */
export const SECRET_SHAPES = new RegExp(
  [/-----BEGIN[A-Z ]{0,20}PRIVATE KEY[\s\S]*?(?:-----END[A-Z ]{0,40}-----|$)/, ...Object.values(TOKENS)]
    .map(({ source }) => source)
    .join('|'),
  'g',
);

/** A quoted string, even one whose end is cut off, or a bare word. */
const VALUE = /\\?"[^"\n]{1,2000}"?|'[^'\n]{1,2000}'?|[^\s"'`;&|]{1,2000}/.source;

/** In each of these, the first group is what leads up to a secret, and the second the secret. */
export const SECRET_PLACES: readonly RegExp[] = [
  // A URL's password, which may hold an @ itself, and a token in the place of its user. A URL that was taken for
  // a path has lost a slash.
  /(:\/\/?[^\s:/@]{0,100}:)((?!\d+[/?#])[^\s"']{1,256})(?=@)/g,
  /(:\/\/)([\w-]{20,256})(?=@)/g,
  /(authorization\\?["']?\s{0,4}[:=]\s{0,4}\\?["']?(?:bearer|basic|token|bot|apikey) +)([^\s"'`\\]+)/gi,
  /(\bbearer +)((?=[\w.~+/-]{0,40}\d|[\w.~+/-]{24})[\w.~+/=-]{8,})/gi,
  /(cookie: *)([\w.-]{1,100}=[^"'\n]+)/gi,
  /((?:IDENTIFIED BY|\bPASSWORD) +)('[^'\n]{1,200}'?)/g,
  new RegExp(String.raw`(\becho +(?:-n +)?)(${VALUE})(?= *\|[^|;\n]{0,200}--(?:password-stdin|with-token))`, 'g'),
  // Short options that take a password.
  /(\bcurl\b[^|;\n]{0,500}? (?:-u ?|--user[ =])["']?[^\s:"']{0,100}:)([^\s"']+)/g,
  new RegExp(String.raw`(\b(?:mysql|mariadb)[^|;\n]{0,300}? -p)(${VALUE})`, 'g'),
  new RegExp(
    String.raw`(\b(?:(?:sshpass|login|mongosh)\b[^|;\n]{0,300}? -p|redis-cli\b[^|;\n]{0,300}? -a) +)(${VALUE})`,
    'g',
  ),
];

const NAME_END =
  'pass(?:word|wd|phrase)?|pwd|secret|token|key(?:_base)?|auth(?:orization)?|credentials?|sig(?:nature)?';

/** The end of a name that may be a secret's, as in `TOKEN_PROD`, and what joins it to a value: `=`, `:`, a space or "is". */
export const SECRET_NAME = new RegExp(
  String.raw`((?:${NAME_END})(?:_[a-z\d]{1,12}){0,2})(\\?["']?[ \t]{0,20}(?::=|=>|[:=])[ \t]{0,20}| is | +)`,
  'gi',
);

export const NAMED_VALUE = new RegExp(VALUE, 'y');
