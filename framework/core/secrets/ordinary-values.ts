/** Values that say what they are, and so are no secret even under a name like `token` or in an HttpOnly cookie. */
import { looksRandom } from '../../shared/random-strings.ts'

const LOCALE = /^[a-z]{2,3}(?:[-_][A-Z][a-z]{3})?[-_][A-Z]{2}$/
const ORDER_NUMBER = /^(?:#|[A-Z]{1,5}[-_#/])\d[\d/-]{2,}$/
const EMAIL = /^[^\s@:]+@[\w-]+(?:\.[\w-]+)+$/
/** Base64 may begin with a slash too, but not with a slash and a word. */
const PATH = /^(?:https?:\/\/|\/(?:[A-Za-z][a-z\d._~%-]*)?(?:[/?#]|$))(?![^?#]*[+=])/
/** `ETH-USDC`, `Berlin-Mitte`, `Frankfurt am Main`, `checkout-web`, but not `abcDefGhi`. */
const NAME =
  /^(?:(?:\p{Lu}{2,6}|\p{Lu}\p{Ll}{2,14})(?:[ /_-](?:\p{Lu}{2,6}|\p{Lu}?\p{Ll}{2,14})){0,3}|\p{Ll}{3,12}[ _-]\p{Ll}{2,12})$/u
/** How a server answers a sign-in: `{ auth: 'ok' }`. */
const OUTCOME = /^(?:ok|success|fail(?:ed|ure)?|error|denied|expired|(?:in)?valid|(?:in)?active|pending)$/i
/** As in a made-up `test-token`. */
const SAYS_SECRET = /token|secret|key|pass|auth|sess|bearer|basic/i

/** A locale, a path, an order number or an e-mail address. */
export function hasOrdinaryForm(value: string): boolean {
  return LOCALE.test(value) || ORDER_NUMBER.test(value) || EMAIL.test(value) || PATH.test(value)
}

/** As `hasOrdinaryForm`, or a few plain words. */
export function isOrdinary(value: string): boolean {
  if (OUTCOME.test(value)) return true
  return hasOrdinaryForm(value) || (NAME.test(value) && !SAYS_SECRET.test(value) && !looksRandom(value))
}
