import { unescape } from 'node:querystring'
import { announcesSecret, asksForOneTimeCode, PASSWORD_WORDS, wordsOf } from '../../shared/labelled-secrets.ts'
import { isUuid, looksRandom, randomStringsIn } from '../../shared/random-strings.ts'
import { hasOrdinaryForm, isOrdinary } from './ordinary-values.ts'

/** A name is judged by how it ends: `accessToken` holds a secret, `token_type` and `max_tokens` do not. */
const SECRET_ENDING = new RegExp(
  `(?:^| )(?:${[
    '\\w*pass(?:word|wd|phrase|code)s?(?: (?:confirm|confirmation|repeat|again|hash))?',
    'pass|pwd|pin(?: code)?|otp|totp|cvv|cvc|(?:card|cc) number',
    '\\w*secrets?|\\w*token|jwt|bearer|credentials?|assertion|saml ?response|sam ?l ?art|token hash|protection bypass',
    '(?:\\w*api|app|access|secret|private|master|auth|signing|encryption|session|subscription|license) ?keys?',
    '^x (?:\\w+ )+key|(?:access|refresh|auth|api|id) tokens|(?:recovery|backup) codes',
    'auth|authorization|authentication|cookies?|[cx]srf\\w*|signature|hmac',
    '\\w*sess(?:ion)?(?: ?id)?|sid|(?:auth|authorization|recovery|backup|verification|mfa|otp|oob|one time|device) code|code verifier',
  ].join('|')})(?: value)?(?: ?\\d)?$`,
)
const HARMLESS =
  /(?:page|next|continuation|pagination|sync|cancel|design) token$|(?:idempotency|cache|surrogate|public|partition|routing) key$|^access control |^www |^(?:has|is|show) /

const PASSWORD = new RegExp(PASSWORD_WORDS, 'iu')

/** These also name a coin, a place on a map or a talk, so an ordinary value under one of them stays. */
const AMBIGUOUS = /^(?:token|pin|pin code|session|signature|assertion|auth|(?:base|quote|from|to|buy|sell) token)$/

/** A name with one of these anywhere holds a secret if its value is random: `tokenValueRaw`, `x-bypass-key`. */
const SUGGESTIVE = /\b(?:token|secret|bypass|credential|password)\b(?!.*\b(?:ids?|uuid|address|name|ref|arn|version)$)/

/** Parameters that are secret in a URL or a form when their value is random: OAuth's `code`, a signed link's `sig`. */
const SECRET_WHEN_RANDOM = /^(?:code|key|sig|ticket|access|invite|reset)$/i

/** What a secret-sounding option such as `credentials` or `auth` is set to when it is only an option. */
const SETTING = /^(?:|true|false|null|undefined|none|include|omit|same-origin|required|optional|yes|no)$/

/** The label or the complaint that a translation file or a form error keeps under the name `password`. */
const PROSE = /^(?:[A-Z][a-z]+|password|[A-Za-z]+(?: [\w',]+)+)[.:!?]?$/

/** The right side of `token=auth.getToken()`. */
const CODE = /^[A-Za-z_$][\w$]*(?:\.[A-Za-z_$]+)*(?:\(|\.[a-z_$][A-Za-z_$]*$)|^\$?\{/

type Verdict = 'secret' | 'ambiguous' | 'suggestive' | 'plain'

const verdicts = new Map<string, Verdict>()

function judge(words: string): Verdict {
  if (HARMLESS.test(words)) return 'plain'
  if (SECRET_ENDING.test(words)) return AMBIGUOUS.test(words) ? 'ambiguous' : 'secret'
  return SUGGESTIVE.test(words) ? 'suggestive' : 'plain'
}

function verdictOn(name: string): Verdict {
  if (name.length > 80) return 'plain'
  if (verdicts.size > 10_000) verdicts.clear()
  return verdicts.get(name) ?? verdicts.set(name, judge(wordsOf(name))).get(name)!
}

export function isSecretName(name: string): boolean {
  return ['secret', 'ambiguous'].includes(verdictOn(name))
}

export function isSecretField(name: string, value: string): boolean {
  const verdict = verdictOn(name)
  if (verdict === 'plain' || SETTING.test(value)) return false
  return verdict === 'secret' || (verdict === 'ambiguous' ? !isOrdinary(value) : looksRandom(value))
}

export function isSecretParameter(name: string, value: string): boolean {
  return isSecretField(name, value) || (SECRET_WHEN_RANDOM.test(name) && looksRandom(unescape(value)))
}

/** An environment variable. `STRIPE_KEY` and `SONAR_PROJECT_KEY` differ only in what they hold. */
export function isSecretVariable(name: string, value: string): boolean {
  // A shorter value is a setting, such as `false`, and would be removed from all that is printed.
  if (value.length < 6 || !/(?:PASSWORD|PASSWD|PASSPHRASE|_PASS|SECRET|TOKEN|_KEY)$/.test(name)) return false
  if (!name.endsWith('_KEY') || isSecretName(name)) return true
  return announcesSecret(name) === false ? looksRandom(value) && !isUuid(value) : !isOrdinary(value)
}

/** The words by which a prompt asks for a secret, wherever they stand in it. */
export function secretAskedIn(message: string): string | undefined {
  const words = message.match(/[\p{L}\d]+/gu) ?? []
  const pairs = words.slice(1).map((word, i) => `${words[i]} ${word}`)
  const named = [...words, ...pairs].find(isSecretName)
  return named ?? (PASSWORD.test(message) ? 'Password' : asksForOneTimeCode(message) ? 'Code' : undefined)
}

/** For a label, or a selector that ends in the field's id or name, where nothing else says that a field hides its text. */
export function namesPassword(text: string): boolean {
  const names = text.match(/(?<=#|(?:name|id)=["']?)[\w-]+(?=["'\]]*$)/g) ?? []
  return PASSWORD.test(text) || names.some(isSecretName)
}

/** Where a long, random value is a secret by its place, though its own name does not say so. */
const SECRET_PLACE = /^(?:\w*session id|(?:credentials?|auth|api) key|tokens id|\S* (?:access|refresh))$/i
/** With one of these beside it, a `key` tells an item from its siblings. */
const OF_AN_ITEM = ['title', 'value', 'children', 'text', 'size', 'summary']
const OF_OAUTH = /^(?:grant_?type|redirect_?uri|code_?verifier|client_?id|session_state|id_token|iss)$/i

/** For the field `key` of `fields`, which is the field `parent`: OAuth's `code`, `session.id`, `tokens.access`. */
export function isSecretByPlace(parent: string, key: string, fields: Record<string, unknown>): boolean {
  const value = fields[key]
  if (typeof value !== 'string' || !/^(?:code|key|id|access|refresh)$/i.test(key)) return false
  if (!looksRandom(value) || hasOrdinaryForm(value)) return false
  const names = Object.keys(fields)
  // A product has a code too, and a conference has sessions.
  if (key === 'code')
    return (
      names.length === 1 ||
      /\d|[a-z][A-Z]/.test(typeof fields.state === 'string' ? fields.state : '') ||
      names.some((it) => OF_OAUTH.test(it))
    )
  if (SECRET_PLACE.test(`${parent} ${key}`)) return !('title' in fields)
  if (key !== 'key' || names.some((name) => OF_AN_ITEM.includes(name)) || /^\w+\/.*\.\w+$/.test(value)) return false
  return !isUuid(value) || names.length === 1 || 'id' in fields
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

/** As in a file of translations: `"passphrase": "Passphrase"`, `"bearer": "bearer authentication"`. */
export function repeatsName(name: string, value: string): boolean {
  const words = /^\p{L}+(?:[ ,(]+\p{Ll}{1,15})*[).:]?$/u.test(value) && value.toLowerCase().split(/\P{L}+/u)
  return words && words.includes(name.toLowerCase())
}

/** Whether a value from a secret-named field is distinctive enough to be removed from all other text too. */
function isWorthLearning(name: string, value: string): boolean {
  if (CODE.test(value) || isLabel(value)) return false
  if (/pass|pwd/i.test(name)) return value.length >= 6 && !PROSE.test(value)
  return (
    value.length >= 8 &&
    !/\s/.test(value) &&
    !hasOrdinaryForm(value) &&
    (value.length >= 16 || !/^[A-Z]?[a-z_]+$/.test(value))
  )
}

/** Most cookies that sign somebody in have a name that says nothing. */
function isSecretCookie(name: string, value: string): boolean {
  if (isSecretField(name, value)) return isWorthLearning(name, value)
  if (hasOrdinaryForm(value) || /order|invoice|product/i.test(name)) return false
  const isOpaque = /^(?=.*\d)[^\s+]{24,}$|\d{16}/.test(value)
  return isOpaque || looksRandom(value, 8) || randomStringsIn(value).length > 0
}

/** The parts of a secret-named field that can turn up on their own: a header's token, each cookie's value. */
export function secretsWithin(name: string, value: string): string[] {
  if (/cookies?$/i.test(name) && value.includes('=')) {
    const pairs = /^set-/i.test(name) ? value.split('\n').map((line) => line.split(';')[0] ?? '') : value.split(';')
    return pairs.flatMap((pair) => {
      const [, cookie = '', content = ''] = /^\s*([^=]*)="?([^"]*)/.exec(pair) ?? []
      return isSecretCookie(cookie, unescape(content)) ? [content, unescape(content)] : []
    })
  }
  if (repeatsName(name, value)) return []
  const hasScheme = /authorization$/i.test(name) || /^(?:Basic|Bearer|Token|OAuth|ApiKey|Negotiate) /i.test(value)
  const [, scheme, credential] = (hasScheme && /^([\w-]+) +(\S.*)$/.exec(value)) || []
  if (!credential) return isWorthLearning(name, value) ? [value] : []
  // Parameters, as in `Token token="…", nonce="…"`
  if (/\s|=[^=]/.test(credential)) return randomStringsIn(credential).map((it) => it.value)
  const password = /^basic$/i.test(scheme ?? '') ? /:(.+)/.exec(Buffer.from(credential, 'base64').toString()) : null
  return [...(credential.length >= 6 ? [credential] : []), ...(password?.[1] ? [password[1]] : [])]
}
