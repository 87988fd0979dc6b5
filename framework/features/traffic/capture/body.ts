import { type HeaderList, MAX_BODY_BYTES } from '../../../shared/protocol/net/orders.ts'
import type { Payload } from '../../../shared/protocol/net/page-reports.ts'
import { decodeText, parseContent } from '../content/content.ts'
import { type Budget, formatSize } from './budget.ts'

export const PAST_BODY_CAP = `it is cut at ${formatSize(MAX_BODY_BYTES)}, the cap for one body`

export function pastTotalCap({ limit }: Budget): string {
  return `it is cut, because this test's bodies have passed ${formatSize(limit)} (net.clear() makes room)`
}

export function toBuffer({ text = '', base64 }: Payload): Buffer {
  return base64 === undefined ? Buffer.from(text) : Buffer.from(base64, 'base64')
}

/** What a request or a response carried, as far as it is known. */
export class Body {
  /** `cut` lacks its end. `unseen` was there, but nothing could read it. */
  state: 'arriving' | 'whole' | 'cut' | 'unseen' = 'arriving'
  /** Why it is cut or unseen. */
  gap: string | undefined
  contentType = ''
  size = 0
  #chunks: Buffer[] = []
  /** The page has already decoded it, so the charset of its content type no longer applies. */
  #decoded = true
  #parsed: { value: unknown } | undefined

  constructor(private readonly budget: Budget) {}

  /** Gives the bytes that were kept. */
  add(payload: Payload): Buffer | undefined {
    if (this.state !== 'arriving') return undefined
    this.#decoded &&= payload.base64 === undefined
    const bytes = this.#keep(toBuffer(payload))
    if (payload.cut) this.close('cut', PAST_BODY_CAP)
    return bytes
  }

  /** As `add`, for bytes that no page has decoded. */
  addBytes(bytes: Buffer): Buffer | undefined {
    this.#decoded = false
    return this.state === 'arriving' ? this.#keep(bytes) : undefined
  }

  #keep(all: Buffer): Buffer | undefined {
    const bytes = all.subarray(0, MAX_BODY_BYTES - this.size)
    if (!this.budget.take(bytes.length)) {
      this.close('cut', pastTotalCap(this.budget))
      return undefined
    }
    this.#chunks.push(bytes)
    this.#parsed = undefined
    this.size += bytes.length
    if (bytes.length < all.length) this.close('cut', PAST_BODY_CAP)
    return bytes
  }

  /** Replaces whatever was known. */
  set(payload: Payload): void {
    this.reopen()
    this.add(payload)
    this.close()
  }

  setForm(fields: HeaderList): void {
    this.set({ text: new URLSearchParams(fields).toString() })
    this.contentType = 'application/x-www-form-urlencoded'
  }

  reopen(): void {
    Object.assign(this, { state: 'arriving', gap: undefined, size: 0 })
    this.#chunks = []
    this.#parsed = undefined
  }

  close(state: 'whole' | 'cut' | 'unseen' = 'whole', gap?: string): void {
    if (this.state === 'arriving') Object.assign(this, { state, gap })
  }

  bytes(): Buffer {
    if (this.#chunks.length !== 1) this.#chunks = [Buffer.concat(this.#chunks)]
    return this.#chunks[0] ?? Buffer.alloc(0)
  }

  text(): string {
    return decodeText(this.bytes(), this.#decoded ? '' : this.contentType)
  }

  /** JSON as its value, a form as its fields, other text as a string, and the rest as bytes. Undefined if empty. */
  value(): unknown {
    if (this.size === 0) return undefined
    if (this.state !== 'whole') return this.text()
    return (this.#parsed ??= { value: parseContent(this.bytes(), this.contentType, () => this.text()) }).value
  }
}
