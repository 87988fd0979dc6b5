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
  /\bauthorization: *(?<secret>(?:Basic|Bearer|Digest|Token|Negotiate|OAuth|AWS4\S*) [^\r\n"']+)/dgi,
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
  // A multipart field, a hidden input, a <meta> tag
  /; name="(?<name>[^"\r\n]{1,80})"\r?\n\r?\n(?<secret>[^\r\n]+)/dg,
  /\sname=["']?(?<name>[^\s"'<>]{1,80})["']?\s(?:[^<>]{0,200}?\s)?(?:value|content)=["'](?<secret>[^"'<>]+)/dg,
  /\s(?:value|content)=["'](?<secret>[^"'<>]+)["']\s(?:[^<>]{0,200}?\s)?name=["']?(?<name>[^\s"'<>]{1,80})/dg,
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

/** Secrets that a text gives away by their shape or by the name beside them. */
export function findShapes(text: string): Span[] {
  const judge = (isSecret: typeof isSecretField) => (match: RegExpExecArray) =>
    isSecret(match.groups?.name ?? '', match.groups?.secret ?? '')
  return [
    ...UNNAMED.flatMap((pattern) => spansOf(text, pattern)),
    ...spansOf(text, PARAMETER, judge(isSecretParameter)),
    ...FIELDS.flatMap((pattern) => spansOf(text, pattern, judge(isSecretField))),
  ]
}

/** The secret-named fields of a text. */
export function findFields(text: string): [name: string, value: string][] {
  return [PARAMETER, ...FIELDS].flatMap((pattern) =>
    [...text.matchAll(pattern)]
      .map(({ groups: { name = '', secret = '' } = {} }): [string, string] => [name, secret])
      .filter((field) => (pattern === PARAMETER ? isSecretParameter : isSecretField)(...field)),
  )
}
