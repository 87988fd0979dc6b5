/** With `replay: 'api'`: which requests are for today's front end, and how the site answers them. */
import { extname } from 'node:path'
import { type Answer, type Decision, redirectOf } from '../answers/answer.ts'
import type { Exchange } from '../capture/exchange.ts'
import { fetchedAnswer } from '../control/forwarding.ts'
import type { Held } from '../control/rules.ts'
import { isAsset, type Recorded } from '../har/archive.ts'
import { isTracker } from '../match/analytics.ts'

/** What a build's scripts fetch of its own: translations, templates, modules. */
const BUILT_FILE =
  /^\.(?:[cm]?js|css|wasm|map|json|html?|svg|png|jpe?g|gif|webp|woff2?|txt|md|ya?ml|xml|ftl|po|webmanifest)$/
/** How development servers tell a page to reload. */
const HOT_RELOAD =
  /webpack[-_]hmr|\/_next\/hmr|\/sockjs-node|\/ng-cli-ws|\/__(?:vite|parcel|nextjs)|^\/esbuild$|\/livereload$/

export const LIVE: Decision = { pass: {} }

function isHtml({ headers }: Pick<Answer, 'headers'>): boolean {
  return headers.some(([name, value]) => /^content-type$/i.test(name) && value.includes('html'))
}

function isFile({ headers }: Pick<Answer, 'headers'>): boolean {
  return headers.some(([name]) => /^last-modified$/i.test(name))
}

export class FrontEnd {
  constructor(private readonly origin: string | undefined) {}

  /** Undefined for what the archive is to answer. `recorded` gives the entry with which it would. */
  async decide(held: Held, recorded: () => Recorded | undefined): Promise<Decision | undefined> {
    const { type, url, method, initiator, headers, isStream } = held.exchange
    if (isStream && (HOT_RELOAD.test(new URL(url).pathname) || headers['sec-websocket-protocol']?.startsWith('vite-')))
      return LIVE
    if (method !== 'GET') return undefined
    if (!this.#isSites(url)) {
      // Code is never taken from the archive for a page of the site, whatever origin it is on: it might be today's.
      const isCode = /^(?:script|stylesheet)$/.test(type) && !isTracker(new URL(url), [])
      return isCode && this.#isSites(initiator ?? this.origin) ? LIVE : undefined
    }
    if (/^(?:script|stylesheet|font|other)$/.test(type)) return LIVE
    if (type === 'document') return this.#page(held, recorded())
    return isStream && type !== 'media' ? undefined : this.#file(held, recorded())
  }

  #isSites(url: Exchange['initiator']): boolean {
    return url !== undefined && URL.canParse(url) && new URL(url.replace(/^ws/, 'http')).origin === this.origin
  }

  /** A redirect and a download are the server's. A path that the build lacks is a route of the page above it. */
  async #page({ exchange, fetch }: Held, entry: Recorded | undefined): Promise<Decision | undefined> {
    if (entry && entry.status > 0 && (redirectOf(entry) || !isHtml(entry))) return undefined
    const url = new URL(exchange.url)
    if (url.pathname === '/' || /\.html?$/.test(url.pathname) || (entry && entry.status !== 200)) return LIVE
    const [got] = await Promise.allSettled([fetch({}, { maxRedirects: 0 })])
    if (got.status === 'rejected') return { fail: 'net::ERR_CONNECTION_REFUSED' }
    const folders = Array.from(url.pathname.matchAll(/\/(?=.)/g), ({ index }) => url.pathname.slice(0, index + 1))
    for (const folder of got.value.status === 404 ? folders.reverse() : []) {
      const above = await fetch({ url: url.origin + folder })
      if (above.status === 200 && isHtml(above)) return { answer: { ...fetchedAnswer(above), fetched: true } }
    }
    return { answer: { ...fetchedAnswer(got.value), fetched: true } }
  }

  /** A picture or a file may be the build's or the API's. The build is asked, and the archive has what that lacks. */
  async #file({ exchange, fetch }: Held, entry: Recorded | undefined): Promise<Decision | undefined> {
    const { pathname } = new URL(exchange.url)
    if (isAsset(exchange) && !entry) return LIVE
    const mayBeFile = BUILT_FILE.test(extname(pathname)) && (!entry || isFile(entry))
    if (!isAsset(exchange) && !mayBeFile) return undefined
    const [got] = await Promise.allSettled([fetch({})])
    if (got.status === 'rejected' || got.value.status !== 200) return undefined
    const answer = fetchedAnswer(got.value)
    // The server of a single-page app answers any unknown path with the app.
    const isFallback = !/\.html?$/.test(pathname) && isHtml(answer)
    return !isFallback && (isAsset(exchange) || isFile(answer)) ? { answer } : undefined
  }
}
