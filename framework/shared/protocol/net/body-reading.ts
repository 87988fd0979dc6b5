import { MAX_ANSWER_BYTES, MAX_BODY_BYTES } from './orders.ts'
import type { Fetched, Payload } from './page-reports.ts'
import { bytesPayload, concat } from './payload.ts'

/** What the DOM's types and Node's agree on. */
interface Reader {
  read(): Promise<{ done: false; value: Uint8Array } | { done: true }>
  cancel(): Promise<void>
}

/** Hands over each chunk until `take` has had enough. True if that was the whole stream. */
export async function drain(reader: Reader, take: (chunk: Uint8Array) => boolean): Promise<boolean> {
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    if (take(next.value)) continue
    release(reader)
    return false
  }
  return true
}

/** Lets go of our copy of a body. Not awaited: a teed stream's `cancel` settles only when both copies are done with. */
export function release(reader: Reader): void {
  reader.cancel().catch(() => 'A stream that has failed is released already.')
}

/** A body up to the cap. One that breaks off counts as cut. */
export async function readWhole({ body }: Request | Response, cap: number = MAX_BODY_BYTES): Promise<Payload> {
  const chunks: Uint8Array[] = []
  let size = 0
  const take = (chunk: Uint8Array): boolean => {
    chunks.push(chunk)
    return (size += chunk.length) <= cap
  }
  const whole = !body || (await drain(body.getReader(), take).catch(() => false))
  return { ...bytesPayload(concat(chunks), cap), cut: !whole || undefined }
}

export async function describeResponse(response: Response): Promise<Fetched> {
  const { url, status, statusText } = response
  return { url, status, statusText, headers: [...response.headers], body: await readWhole(response, MAX_ANSWER_BYTES) }
}
