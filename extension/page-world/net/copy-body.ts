const NativeResponse = Response

/** What XMLHttpRequest or `sendBeacon` makes of `body`, as it is at this moment. */
export function copyBody(body: unknown): string | Response | undefined {
  if (body === null || body === undefined) return undefined
  if (typeof body === 'string') return body
  if (body instanceof Document) return new XMLSerializer().serializeToString(body)
  // Neither of them reads a stream, so neither may we.
  return body instanceof ReadableStream ? '[object ReadableStream]' : new NativeResponse(body as BodyInit)
}
