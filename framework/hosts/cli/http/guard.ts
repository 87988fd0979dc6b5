import { createHash, timingSafeEqual } from 'node:crypto'
import type { IncomingMessage } from 'node:http'
import { RidealongError, type ErrorCode } from '../../../shared/errors.ts'
import type { Input } from '../command-line/command.ts'

const MAX_BODY_BYTES = 1024 * 1024

/** A request that is not let through. */
export class Refusal extends RidealongError {
  constructor(
    readonly status: number,
    code: ErrorCode,
    summary: string,
    remedy?: string,
  ) {
    super(code, summary, remedy)
  }
}

function digest(text: string): Buffer {
  return createHash('sha256').update(text).digest()
}

/** A page can reach loopback by a name of its own, or by a form. Host and Origin give both away. */
export function assertAdmitted({ headers, socket }: IncomingMessage, token: string): void {
  const hosts = ['127.0.0.1', 'localhost'].map((name) => `${name}:${socket.localPort}`)
  if (!hosts.includes(headers.host?.toLowerCase() ?? ''))
    throw new Refusal(403, 'Forbidden', 'the Host header names another server', `Use http://${hosts[0]}.`)
  if (headers.origin !== undefined && !hosts.some((host) => headers.origin === `http://${host}`))
    throw new Refusal(
      403,
      'Forbidden',
      'a request with a foreign Origin is refused',
      'Web pages may not use this server.',
    )
  const given = /^Bearer +(.+)$/i.exec(headers.authorization ?? '')?.[1]
  if (given === undefined || !timingSafeEqual(digest(given), digest(token))) {
    const remedy = 'Send `Authorization: Bearer TOKEN`, with the token that `ridealong serve` printed.'
    throw new Refusal(
      401,
      'Unauthorized',
      given === undefined ? 'the request has no token' : 'the token is wrong',
      remedy,
    )
  }
}

export async function readBody(request: IncomingMessage): Promise<Input> {
  const chunks: Buffer[] = []
  let size = 0
  // The rest is read and dropped: a client that is cut off while it sends never sees the answer.
  for await (const chunk of request as AsyncIterable<Buffer>) {
    if ((size += chunk.length) <= MAX_BODY_BYTES) chunks.push(chunk)
    else if (size > 64 * MAX_BODY_BYTES) break
  }
  if (size > MAX_BODY_BYTES) throw new Refusal(413, 'Usage', 'the body is larger than 1 MB')
  const text = Buffer.concat(chunks).toString().trim()
  let body: unknown
  try {
    body = JSON.parse(text || '{}')
  } catch {
    // The parser's message quotes the body, which may hold a password.
    throw new Refusal(400, 'Usage', 'the body is not valid JSON')
  }
  if (typeof body === 'object' && body !== null && !Array.isArray(body)) return body as Input
  throw new Refusal(400, 'Usage', 'the body is not a JSON object')
}
