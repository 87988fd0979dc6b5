import { announcesSecret } from '../../shared/labelled-secrets.ts'
import { isUuid, looksRandom } from '../../shared/random-strings.ts'
import { isSecretField, isSecretParameter } from './names.ts'
import { type Span, spansOf } from './spans.ts'

/** Only shapes that say what they are. Bare hex and UUIDs are far more often commits and ids than secrets. */
const TOKEN = new RegExp(
  `(?<![\\w-])(?:${[
    'eyJ[\\w-]{6,}\\.[\\w-]*\\.[\\w.-]*[\\w-]', // JWT, JWE
    'gh[pousr]_[A-Za-z\\d]{20,}|github_pat_\\w{20,}|glpat-[\\w-]{20,}|npm_[A-Za-z\\d]{30,}',
    '[sr]k_(?:live|test)_[A-Za-z\\d]{10,}|whsec_[A-Za-z\\d]{16,}|sk-(?=[a-z_-]*[A-Z\\d])[\\w-]{20,}',
    'xox[a-z]-[A-Za-z\\d-]{10,}|(?:AKIA|ASIA)[A-Z\\d]{16}\\b|AIza[\\w-]{35}|ya29\\.[\\w.-]{20,}|GOCSPX-[\\w-]{20,}',
    'SG\\.[\\w-]{20,}\\.[\\w-]{20,}|shp(?:at|ss|ca)_[a-f\\d]{32}|hf_[A-Za-z\\d]{30,}',
    'gl(?:rt|dt|ptt|cbt|oas)-[\\w-]{20,}|gl(?:sa|c)_[\\w+/=]{32,}|xapp-\\d-[A-Za-z\\d-]{20,}|do[opr]_v1_[a-f\\d]{64}',
    'pypi-Ag[\\w-]{50,}|dckr_pat_[\\w-]{20,}|hv[sb]\\.[\\w-]{24,}|lin_api_\\w{32,}|ntn_[A-Za-z\\d]{40,}|sbp_[a-f\\d]{40}',
    'PMAK-[a-f\\d-]{50,}|ATATT[\\w=-]{40,}|sntry[su]_[\\w+/=]{40,}|figd_[\\w-]{30,}|nfp_[A-Za-z\\d]{30,}|AGE-SECRET-KEY-1[A-Z\\d]{58}',
    '-----BEGIN [A-Z ]*PRIVATE KEY-----[\\w\\s\\\\+/=:,-]{40,}',
  ].join('|')})`,
  'dg',
)

/** A bearer token, and the password in a URL. */
const CREDENTIALS = [
  /\bBearer +(?=[A-Za-z]*[\d_.~+/-]\w|[a-zA-Z]{20})(?<secret>[\w.~+/-]{8,}=*)/dg,
  /:\/\/[^\s/:@"']*:(?<secret>[^\s/@"']+)@/dg,
]

const UNNAMED = [
  TOKEN,
  ...CREDENTIALS,
  /\b(?:set-)?cookie: *(?<secret>[^\s="']{1,200}=[^\r\n]*)/dgi,
  /\bauthorization: *(?<secret>(?:Basic|Bearer|Digest|Token|Negotiate|OAuth|AWS4\S*|[\w-]+(?= [\w+/=.~-]{0,64}\d[\w+/=.~-]{8})) [^\r\n"']+)/dgi,
]

const PARAMETER = /(?<![\w.%[\]-])(?<name>[\w.%[\]-]{2,80})=(?=(?<secret>[^\s&;"'`<>#\\=][^\s&;"'`<>#\\]{0,4095}))/dg

const FIELDS = [
  // JSON, source code and printed objects
  /(?<![\w$-])(?<name>[\w$-]{3,80})["']?(?:: ?| ?= ?)"(?=(?<secret>(?:[^"\\\r\n]|\\.){1,8192})")/dg,
  /(?<![\w$-])(?<name>[\w$-]{3,80})["']?(?:: ?| ?= ?)'(?=(?<secret>(?:[^'\\\r\n]|\\.){1,8192})')/dg,
  // A header on a line of its own
  /^[ \t<>+-]{0,12}(?<name>\w[\w-]{2,79}): (?=\S*\d)(?<secret>[\w.~+/=-]{8,})\r?$/dgm,
  // One of STOMP, which has no space
  /^(?<name>\w[\w-]{2,79}):(?<secret>[\w.~+=@!#$%^&*-][^\s"'`,;()]{3,8191})\r?$/dgm,
  // A printed pair, as from Object.entries()
  /\[[\s+-]{0,40}["'](?<name>[\w$.:-]{3,80})["'],[\s+-]{0,40}["'](?=[^"'\s]*\d)(?<secret>[^"'\s]{12,8192})["']/dg,
  // A field in a tree, and a long value after its label on a page
  /\btextbox "(?<name>[^"\n]{3,80})"(?: \[[\w=]+\])*'?: "?(?<secret>[^\s"]{8,8192})"?$/dgm,
  /\b(?<name>(?:[A-Za-z]{2,20} )?[A-Za-z]{3,20}):(?: |"?\n *- code: )(?=[\w.~+/=-]{0,64}\d)(?<secret>[A-Za-z\d][\w.~+/=-]{15,8191})(?![^\s"',;)])/dg,
  // XML
  /<(?:\w{1,40}:)?(?<name>[\w.-]{3,80})(?:\s[^<>]{0,500})?>(?<secret>[^\s<]{1,8192})(?=<\/)/dg,
]

/** A multipart field, a hidden input, a <meta> tag */
const FORM_FIELDS = [
  /; name="(?<name>[^"\r\n]{1,80})"\r?\n\r?\n(?<secret>[^\r\n]+)/dg,
  /\sname=["']?(?<name>[^\s"'<>]{1,80})["']?\s(?:[^<>]{0,200}?\s)?(?:value|content)=["'](?<secret>[^"'<>]+)/dg,
  /\s(?:value|content)=["'](?<secret>[^"'<>]+)["']\s(?:[^<>]{0,200}?\s)?name=["']?(?<name>[^\s"'<>]{1,80})/dg,
]

/** `Incorrect API key provided: …`, `token "…" has expired` */
const SENTENCE =
  /\b(?<name>(?:[a-z]{2,20} )?(?:key|token|secret|password|code))(?: (?:provided|given|supplied|is|was))?:? ["'`(]?(?<secret>[\w+/=.~|-]{15,4095}[\w=])/dgi

/** The last part of a link that signs somebody in, perhaps after a user's id: `/reset-password/…`. */
const LINK =
  /\/(?<name>(?:[a-z]{1,20}[_-])?(?:reset|recover|verify|verification|confirm|confirmation|activate|activation|invite|invitation|magic|unlock|token|signin|login)s?(?:[_-][a-z]{1,20}){0,2})(?:\/[\w-]{1,12}){0,2}\/(?<secret>[\w.~=-]{15,4095}[\w=])/dgi
const WEBHOOK =
  /\/\/(?<name>hooks\.slack\.com\/\w+\/\w+\/\w+|discord(?:app)?\.com\/api\/webhooks\/\d+)\/(?<secret>[\w-]{16,})/dg

type Judge = (name: string, value: string) => boolean

function isSecretInSentence(words: string, value: string): boolean {
  // "Duplicate key" and a UUID is about a table.
  const label = isUuid(value) && !/^(?:invalid|incorrect|unknown|expired) /i.test(words) ? `${words} of` : words
  return looksRandom(value) && !value.startsWith('/') && announcesSecret(label) === true
}

function isSecretInLink(words: string, value: string): boolean {
  // After a plural comes an item's id, and a file's name has its content's hash.
  const isOther =
    /^(?:order|booking|payment)|(?:order|booking|payment)s?$/i.test(words) || /\.[a-z\d]{2,5}$/.test(value)
  return looksRandom(value) && !isOther && !(words.endsWith('s') && isUuid(value))
}

/**
 * A page may keep its modules as data. What stands after a secret's name is then a piece of a program, which has to
 * stay whole: `"Bearer " + token`, `";password=" + password + ";"`, `/token=([^;]*)/`.
 */
const PIECE_OF_CODE = /^(?:basic|bearer|token) $|^ ?\+ ?[\w$.()]+ ?\+ ?$|^\(?(?:\[\^|\(\?:|\.[*+][?)])/i

/** Each pattern has the groups `name` and `secret`, by which its judge decides. */
const NAMED: [RegExp, Judge][] = [
  ...[PARAMETER, ...FORM_FIELDS].map((pattern): [RegExp, Judge] => [pattern, isSecretParameter]),
  ...FIELDS.map((pattern): [RegExp, Judge] => [pattern, isSecretField]),
  [SENTENCE, isSecretInSentence],
  [LINK, isSecretInLink],
  [WEBHOOK, () => true],
]

function findInCode(text: string, value: RegExp): Span[] {
  const isSecret = ({ groups: { name = '', secret = '' } = {} }: RegExpExecArray): boolean =>
    isSecretField(name, secret) && value.test(secret) && secret.toLowerCase() !== name.toLowerCase()
  // Code has these shapes around its variables too, and has to keep them.
  const isLiteral = ({ groups: { secret = '' } = {} }: RegExpExecArray): boolean => /^[\w.~+/=%-]+$/.test(secret)
  const isInUrl = ({ index, groups: { name = '', secret = '' } = {} }: RegExpExecArray): boolean =>
    /[?&#]/.test(text.charAt(index - 1)) && /^(?=.*\d)[\w%+/=.~-]{12,}$/.test(secret) && isSecretParameter(name, secret)
  return [
    ...spansOf(text, TOKEN),
    ...CREDENTIALS.flatMap((pattern) => spansOf(text, pattern, isLiteral)),
    ...spansOf(text, PARAMETER, isInUrl),
    ...FIELDS.slice(0, 2).flatMap((pattern) => spansOf(text, pattern, isSecret)),
  ]
}

/** In a bundle, only a string that looks random is taken for what its name says. */
export function findInBundle(text: string): Span[] {
  return findInCode(text, /^(?=.*\d)[\w+/=.~-]{12,}$/)
}

/** An inline script is where a server puts a visitor's tokens. */
export function findInInlineScript(text: string): Span[] {
  return findInCode(text, /^[^\s/]\S{7,}$/)
}

/** Markup and inline scripts in turn, beginning with markup. */
export function splitAtScripts(html: string): string[] {
  return html
    .split(/(<script\b(?![^>]{0,500}json)[^>]{0,500}>)([^]*?)(?=<\/script|$)/i)
    .reduce<string[]>((parts, part, index) => {
      if (index % 3 === 1) parts.push(`${parts.pop()}${part}`)
      else parts.push(part)
      return parts
    }, [])
}

/** Secrets that a text gives away by their shape or by the words beside them. */
export function findShapes(text: string): Span[] {
  return [
    ...UNNAMED.flatMap((pattern) => spansOf(text, pattern)),
    ...NAMED.flatMap(([pattern, isSecret]) =>
      spansOf(
        text,
        pattern,
        ({ groups: { name = '', secret = '' } = {} }) => isSecret(name, secret) && !PIECE_OF_CODE.test(secret),
      ),
    ),
  ]
}

/** The secrets that the words beside them give away, each with those words. */
export function findFields(text: string): [name: string, value: string][] {
  return NAMED.flatMap(([pattern, isSecret]) =>
    [...text.matchAll(pattern)]
      .map(({ groups: { name = '', secret = '' } = {} }): [string, string] => [name, secret])
      .filter((field) => isSecret(...field) && !PIECE_OF_CODE.test(field[1])),
  )
}
