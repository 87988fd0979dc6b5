import { payloadBytes } from '../../../framework/shared/protocol/net/payload.ts'
import { copyBody } from './copy-body.ts'
import { wrapMethod } from './patch.ts'
import { absoluteUrl, FAILED, isNetworkUrl, type Tap } from './tap.ts'

/** The browser refuses a larger one at once, which the page has to see. */
const QUOTA = 64 * 1024

function sizeOf(body: BodyInit | null | undefined): number {
  return body instanceof FormData ? 0 : new Blob([(body ?? '') as BlobPart]).size
}

export function hookBeacon(tap: Tap): void {
  wrapMethod(Navigator.prototype, 'sendBeacon', (self, args, original) => {
    const url = absoluteUrl(args[0])
    if (self !== navigator || !args[0] || !isNetworkUrl(url) || args[1] instanceof ReadableStream)
      return original(...args)
    const held = tap.holds(url) && sizeOf(args[1]) <= QUOTA
    const call = tap.start({ type: 'beacon', method: 'POST', url, headers: [], held }, copyBody(args[1]))
    if (!held) {
      const queued = original(...args)
      if (!queued) call.end(FAILED)
      return queued
    }
    call.onOrder((order) => {
      if (order.do === 'continue') original(order.url ?? url, order.body ? payloadBytes(order.body) : args[1])
      else if (order.do === 'respond') call.response(order.status, order.statusText, order.headers)
      else if (order.do !== 'data') call.end(order.do === 'fail' ? FAILED : undefined)
    })
    return true
  })
}
