import { unescape } from 'node:querystring'

/** A name is judged by how it ends: `accessToken` holds a secret, `token_type` and `max_tokens` do not. */
const SECRET_ENDING = new RegExp(
  `(?:^| )(?:${[
    '\\w*pass(?:word|wd|phrase|code)s?(?: (?:confirm|confirmation|repeat|again|hash))?',
    'pass|pwd|pin(?: code)?|otp|totp|cvv|cvc|(?:card|cc) number',
    '\\w*secrets?|\\w*token|jwt|bearer|credentials?|assertion|saml ?response',
    '(?:\\w*api|app|access|secret|private|master|auth|signing|encryption|session|subscription|license) ?keys?',
    '^x (?:\\w+ )+key|(?:access|refresh|auth|api|id) tokens|(?:recovery|backup) codes',
    'auth|authorization|authentication|cookies?|[cx]srf\\w*|signature|hmac',
    '\\w*sess(?:ion)?(?: ?id)?|sid|(?:auth|authorization|recovery|verification|mfa|otp) code|code verifier',
  ].join('|')})(?: value)?(?: ?\\d)?$`,
)
const HARMLESS =
  /(?:page|next|continuation|pagination|sync|cancel|design) token$|(?:idempotency|cache|surrogate|public|partition|routing) key$|^access control |^www |^(?:has|is|show) /

/** Parameters that are secret in a URL when their value is long: OAuth's `code`, a signed link's `sig`. */
const SECRET_WHEN_LONG = /^(?:code|key|sig|ticket)$/i

/** What a secret-sounding option such as `credentials` or `auth` is set to when it is only an option. */
const SETTING = /^(?:|true|false|null|undefined|none|include|omit|same-origin|required|optional)$/

/** The label or the complaint that a translation file or a form error keeps under the name `password`. */
const PROSE = /^(?:[A-Z][a-z]+|password|[A-Za-z]+(?: [\w',]+)+)[.:!?]?$/

/** The right side of `token=auth.getToken()`. */
const CODE = /^[A-Za-z_$][\w$]*(?:\.[A-Za-z_$]+)*(?:\(|\.[a-z_$][A-Za-z_$]*$)|^\$?\{/

const verdicts = new Map<string, boolean>()

export function isSecretName(name: string): boolean {
  if (name.length > 80) return false
  let verdict = verdicts.get(name)
  if (verdict === undefined) {
    const words = name
      .replace(/([a-z\d])([A-Z])|([A-Z])([A-Z][a-z])/g, '$1$3 $2$4')
      .replace(/[^a-z\d]+/gi, ' ')
      .trim()
      .toLowerCase()
    verdict = SECRET_ENDING.test(words) && !HARMLESS.test(words)
    if (verdicts.size > 10_000) verdicts.clear()
    verdicts.set(name, verdict)
  }
  return verdict
}

export function isSecretField(name: string, value: string): boolean {
  return isSecretName(name) && !SETTING.test(value)
}

export function isSecretParameter(name: string, value: string): boolean {
  return isSecretField(name, value) || (value.length >= 16 && SECRET_WHEN_LONG.test(name))
}

/** Where a long, random value is a secret by its place, though its own name does not say so. */
const SECRET_PLACE = /^(?:\w*session id|(?:credentials?|auth|api) key|tokens (?:access|refresh|id))$/i
const OF_OAUTH = /^(?:grant_?type|redirect_?uri|code_?verifier|client_?id|session_state)$/i

function looksRandom(value: unknown): boolean {
  return typeof value === 'string' && /^(?=.*\d)(?=.*[a-z])[\w./+=~-]{16,}$/i.test(value)
}

/** For the field `key` of `fields`, which is the field `parent`: OAuth's `code`, `session.id`, `tokens.access`. */
export function isSecretByPlace(parent: string, key: string, fields: Record<string, unknown>): boolean {
  if (!looksRandom(fields[key])) return false
  // A product has a code too, and a conference has sessions.
  if (key === 'code') return looksRandom(fields.state) || Object.keys(fields).some((name) => OF_OAUTH.test(name))
  return SECRET_PLACE.test(`${parent} ${key}`) && !('title' in fields)
}

/** `session` and `auth` objects mix secrets with a user's name and the like. In a `token` object, all is secret. */
export function holdsOnlySecrets(name: string): boolean {
  return isSecretName(name) && /(?:password|secret|token|key|cookie)s?$/i.test(name)
}

export function isLabel(value: string): boolean {
  return (
    /^\p{Lu}[\p{L}\d',\s-]*[.:!?]?$/u.test(value) &&
    (/ \p{L}+\b/u.test(value) || /^(?:passw\p{L}+|token|session|cookies?):?$/iu.test(value)) &&
    !/^(?:Basic|Bearer|Token|Digest) \S+$/.test(value)
  )
}

/** Whether a value from a secret-named field is distinctive enough to be removed from all other text too. */
function isWorthLearning(name: string, value: string): boolean {
  if (CODE.test(value) || isLabel(value)) return false
  if (/pass|pwd/i.test(name)) return value.length >= 6 && !PROSE.test(value)
  return value.length >= 8 && !/\s|^https?:|^\//.test(value) && (value.length >= 16 || !/^[A-Z]?[a-z_]+$/.test(value))
}

/** The parts of a secret-named field that can turn up on their own: a header's token, each cookie's value. */
export function secretsWithin(name: string, value: string): string[] {
  if (/cookies?$/i.test(name) && value.includes('=')) {
    const pairs = /^set-/i.test(name) ? value.split('\n').map((line) => line.split(';')[0] ?? '') : value.split(';')
    return pairs.flatMap((pair) => {
      const [, cookie = '', content = ''] = /^\s*([^=]*)="?([^"]*)/.exec(pair) ?? []
      const looksRandom = content.length >= 16 && /\d/.test(content) && !/\s/.test(content)
      const isSecret = looksRandom || (isSecretName(cookie) && isWorthLearning(cookie, content))
      return isSecret ? [content, unescape(content)] : []
    })
  }
  const [, scheme, credential] = /^(Basic|Bearer|Token|OAuth|ApiKey|Negotiate) +(\S+)$/i.exec(value) ?? []
  if (!credential) return isWorthLearning(name, value) ? [value] : []
  const password = /^basic$/i.test(scheme ?? '') ? /:(.+)/.exec(Buffer.from(credential, 'base64').toString()) : null
  return [...(credential.length >= 6 ? [credential] : []), ...(password?.[1] ? [password[1]] : [])]
}
