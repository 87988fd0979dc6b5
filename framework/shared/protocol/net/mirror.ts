/**
 * Without the debugger, only a server can answer a document or an asset. Such a request is redirected to a loopback
 * server under a host name that spells its real origin: `shop.example.https.ridealong-KEY.localhost:PORT`.
 */
const MIRRORED = /^(http|ws):\/\/([^/]+)\.(https?)(\d*)\.ridealong-[\da-f]+\.localhost:\d+/
const GATEWAY = /^http:\/\/ridealong-[\da-f]+\.localhost:\d+\//

/** `gateway` is the server's own host and port. */
export function mirrorUrl(url: string, gateway: string): string {
  const { protocol, hostname, port, pathname, search } = new URL(url)
  return `http://${hostname}.${protocol.slice(0, -1)}${port}.${gateway}${pathname}${search}`
}

/** The URL that a mirrored one stands for. Any other comes back as it is. */
export function realUrl(url: string): string {
  if (!url.includes('.localhost:')) return url
  if (GATEWAY.test(url)) return url.replace(GATEWAY, '')
  return url.replace(MIRRORED, (_all, used: string, host: string, scheme: string, port: string) => {
    return `${used === 'ws' ? scheme.replace('http', 'ws') : scheme}://${host}${port && `:${port}`}`
  })
}
