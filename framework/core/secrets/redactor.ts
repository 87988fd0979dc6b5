import { isUtf8 } from 'node:buffer'
import { createHash } from 'node:crypto'
import { parseJson } from '../../shared/json.ts'
import { asksForOneTimeCode } from '../../shared/labelled-secrets.ts'
import { type Decoding, decodingsOf, LARGE } from './decodings.ts'
import { rewriteDeep } from './deep-copy.ts'
import { KnownValues } from './known-values.ts'
import { isLabel, isSecretVariable, repeatsName, secretsWithin } from './names.ts'
import { findFields, findInBundle, findInInlineScript, findShapes, splitAtScripts } from './shapes.ts'
import { blankOut, REDACTED, spansOf, type Span } from './spans.ts'
import { isDataInBundle, isDataInMarkup, isDataInScript, isLongNumber, type WordPlaces } from './word-places.ts'

export { REDACTED }

/** A stack frame in a local file. Vitest needs these whole to show the spec's line. */
const LOCAL_FRAME = /^\s+at (?!.*https?:).*:\d+:\d+\)?$/

/** A kind of text: how its unknown secrets show, and where a word in it is data and not the language's own. */
interface Kind {
  findUnknown(text: string): Span[]
  words?: WordPlaces
}

const PROSE: Kind = { findUnknown: findShapes }
const NAME: Kind = { findUnknown: findShapes, words: isLongNumber }
const BUNDLE: Kind = { findUnknown: findInBundle, words: isDataInBundle }
const INLINE_SCRIPT: Kind = { findUnknown: findInInlineScript, words: isDataInScript }
const MARKUP: Kind = { findUnknown: findShapes, words: isDataInMarkup }

function spansIn(readings: Decoding[], find: (text: string) => Span[]): Span[] {
  return readings.flatMap((reading) => find(reading.text).map((span) => reading.toOriginal(span)))
}

/** Everything that is printed or written passes through here. Assertions see real values. */
export class Redactor {
  readonly #known = new KnownValues()
  readonly #patterns = new Map<string, RegExp>()
  readonly #shapesOfBundles = new Map<string, Span[]>()
  #marker: (secret: string) => string = () => REDACTED

  /** Adds the values and patterns of the `secrets` option. Nothing is ever forgotten. */
  configure(secrets: readonly (string | RegExp)[]): void {
    for (const secret of secrets) {
      if (typeof secret === 'string') for (const value of [secret, secret.trim()]) this.#known.add(value, true)
      else this.#patterns.set(String(secret), new RegExp(secret.source, `${secret.flags.replace(/[dgy]/g, '')}dg`))
    }
  }

  /** From now on `value` is removed wherever it appears. One that could be an ordinary word goes where it stands alone. */
  learn(value: string): void {
    this.#known.add(value, false)
  }

  /** Learns the environment variables that are named as secrets are. */
  learnEnvironment(): this {
    for (const [name, value = ''] of Object.entries(process.env)) if (isSecretVariable(name, value)) this.learn(value)
    return this
  }

  /**
   * Learns what the secret-named fields and headers in `value` hold, be it text or a structure. In what a page has
   * `sent`, a password is learnt even if it reads like a label.
   */
  discover(value: unknown, { sent = false } = {}): void {
    const secret = (name: string, content: string): string => {
      if (sent && (/pass|pwd/i.test(name) || (asksForOneTimeCode(name) && content.length >= 6))) this.learn(content)
      for (const part of secretsWithin(name, content)) this.learn(part)
      // Such as `auth-tokens` in a page's storage
      if (/^[[{]/.test(content)) this.discover(parseJson(content), { sent })
      return content
    }
    const text = (content: string): string => {
      if (content.length < 8 || !/[=:[]|[ /]\S{16}/.test(content)) return content
      // JSON in a string, also behind the number and the namespace of a Socket.IO packet
      const [, json] = /^(?:\d+-?(?:\/[^,]*,)?\d*)?([[{].*)/s.exec(content) ?? []
      if (json) this.discover(parseJson(json), { sent })
      for (const decoding of decodingsOf(content)) for (const field of findFields(decoding.text)) secret(...field)
      return content
    }
    rewriteDeep(value, { text, secret, bytes: (bytes) => bytes })
  }

  /** While `write` runs, a secret for which `standInOf` has a stand-in gets that in the place of the marker. */
  withStandIns<T>(standInOf: (secret: string) => string | undefined, write: () => T): T {
    const before = this.#marker
    this.#marker = (secret) => standInOf(secret) ?? before(secret)
    try {
      return write()
    } finally {
      this.#marker = before
    }
  }

  text(text: string): string {
    return blankOut(text, this.spans(text), { marker: this.#marker })
  }

  /** For a script or a style sheet that still has to run, where `token=e.token` is no secret. */
  code(source: string): string {
    return blankOut(source, this.spans(source, BUNDLE))
  }

  /** For a page that still has to work. */
  html(html: string): string {
    const clean = (part: string, index: number): string =>
      blankOut(part, this.spans(part, index % 2 === 1 ? INLINE_SCRIPT : MARKUP), { marker: this.#marker })
    return splitAtScripts(html).map(clean).join('')
  }

  /**
   * Byte for byte apart from the secrets, so that the file beside a password in a form stays whole. With
   * `keepLength`, for a format with offsets, the marker is cut or filled to the secret's length.
   */
  bytes(bytes: Uint8Array, { keepLength = false } = {}): Buffer {
    const encoding = isUtf8(bytes) ? 'utf8' : 'latin1'
    const text = Buffer.from(bytes).toString(encoding)
    const marker = (secret: string): string => {
      const length = Buffer.byteLength(secret, encoding)
      return keepLength ? this.#marker(secret).slice(0, length).padEnd(length, '*') : this.#marker(secret)
    }
    const spans = encoding === 'utf8' ? this.spans(text) : this.#find(text, PROSE)
    return Buffer.from(blankOut(text, spans, { marker }), encoding)
  }

  #find(text: string, { findUnknown, words }: Kind): Span[] {
    const patterns = [...this.#patterns.values()]
    return [
      ...this.#known.find(text, words),
      ...findUnknown(text),
      ...patterns.flatMap((pattern) => spansOf(text, pattern)),
    ]
  }

  /** Where the secrets in `text` are. */
  spans(text: string, kind: Kind = PROSE): Span[] {
    const readings = decodingsOf(text)
    if (text.length <= LARGE || kind !== BUNDLE) return spansIn(readings, (it) => this.#find(it, kind))
    // Each test loads the same bundles, and the search for shapes takes most of the time.
    const hash = createHash('sha256').update(text).digest('hex')
    if (!this.#shapesOfBundles.has(hash))
      this.#shapesOfBundles.set(hash, spansIn([...new Set([readings[0]!, readings.at(-1)!])], findInBundle))
    const known = spansIn(readings, (it) => this.#find(it, { ...kind, findUnknown: () => [] }))
    return [...this.#shapesOfBundles.get(hash)!, ...known]
  }

  /**
   * A deep copy without secrets. Fields go by their name too, also as `[name, value]` and `{ name, value }`. With
   * `keepLabels`, for what a page will show, `password: 'Your password'` stays.
   */
  data<T>(value: T, { keepLabels = false } = {}): T {
    this.discover(value)
    return rewriteDeep(value, {
      text: (text) => this.text(text),
      key: (name) => blankOut(name, this.spans(name, NAME)),
      bytes: (bytes) => this.bytes(bytes),
      secret: (name, content) =>
        keepLabels && (isLabel(content) || repeatsName(name, content)) ? this.text(content) : this.#marker(content),
    }) as T
  }

  /** The URL as it was written, less its password, its secret parameters and any known secret. */
  url(url: string | URL): string {
    return this.text(String(url))
  }

  /** Cleans `error` in place, with the errors that it holds. */
  error(error: Error): void {
    this.#clean(error, new Set())
  }

  #clean(error: Error, seen: Set<Error>): void {
    if (seen.has(error)) return
    seen.add(error)
    const fields = error as unknown as Record<string, unknown>
    const keys = new Set(['message', ...Object.getOwnPropertyNames(error)].filter((key) => key !== 'stack'))
    const { stack } = error
    this.discover([fields.actual, fields.expected])

    for (const key of keys) {
      const value = fields[key]
      const inner = [value].flat().filter((item) => item instanceof Error)
      for (const item of inner) this.#clean(item, seen)
      if (inner.length === 0) overwrite(error, key, typeof value === 'string' ? this.text(value) : this.data(value))
    }
    if (typeof stack !== 'string') return
    const lines = stack.split('\n')
    const firstFrame = lines.findLastIndex((line) => !/^\s+at /.test(line)) + 1
    const frames = lines.slice(firstFrame).map((line) => (LOCAL_FRAME.test(line) ? line : this.text(line)))
    overwrite(error, 'stack', [this.text(lines.slice(0, firstFrame).join('\n')), ...frames].join('\n'))
  }
}

/** Works on a DOMException too, whose message is a getter on its prototype. */
function overwrite(error: Error, key: string, value: unknown): void {
  if (Reflect.get(error, key) === value || Reflect.set(error, key, value)) return
  Reflect.defineProperty(error, key, { value, writable: true, configurable: true })
}

// Vitest can load this module more than once in a process, and every copy has to know every secret.
const shared = globalThis as { [key: symbol]: Redactor | undefined }

export const redactor: Redactor = (shared[Symbol.for('ridealong.redactor')] ??= new Redactor().learnEnvironment())
