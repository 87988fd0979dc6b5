/** The JWT that an archive has in the place of a real one. No server takes it, and a page can read its claims. */
import { REDACTED } from '../../../core/secrets/redactor.ts'
import { tryJson } from '../../../shared/json.ts'

const SIGNATURE = '.stand-in'
const TOKEN = /(eyJ[\w-]+\.)([\w-]+)\.stand-in(?![\w-])/g
const YEAR_2100 = 4_102_444_800
/** A page sets a timer for when its token expires, and one of more than 24 days would fire at once. */
const LIFE_S = 86_400

const encode = (text: string): string => Buffer.from(text).toString('base64url')

export function standInToken(alg: unknown, claims: object): string {
  const parts = [
    { typ: 'JWT', alg },
    { ...claims, exp: YEAR_2100 },
  ]
  return parts.map((part) => encode(JSON.stringify(part))).join('.') + SIGNATURE
}

export function hasTokens(data: string | Buffer): boolean {
  return data.includes(SIGNATURE)
}

/** Has each token in `text` issued at `time`. `rename` gets its claims as JSON, among which a nonce may be. */
export function reissueTokens(text: string, time: number, rename = (claims: string): string => claims): string {
  const iat = Math.floor(time / 1000)
  return text.replace(TOKEN, (_token, head: string, payload: string) => {
    const claims = tryJson(rename(Buffer.from(payload, 'base64url').toString())) as object
    return head + encode(JSON.stringify({ ...claims, iat, exp: iat + LIFE_S })) + SIGNATURE
  })
}

/** Where the page has sent a token, any other will do. */
export function withoutTokens(text: string): string {
  return hasTokens(text) ? text.replace(TOKEN, REDACTED) : text
}
