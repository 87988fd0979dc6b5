/** The styles, fonts and images that a page has loaded and may not hand over, fetched once more for a trace. */

const CSS_URL = /url\(\s*(?:"((?:[^"\\]|\\.)*)"|'([^']*)'|([^)\s]*))\s*\)/g
const IMPORT =
  /@import\s*(?:url\(\s*["']?([^"')]*)["']?\s*\)|["']([^"']*)["'])\s*(?:layer(?:\(([^)]*)\))?()\s*)?(?:supports\((.*)\)\s*)?([^;]*);/g
const FETCH_MS = 3000
const MAX_FETCHES = 300
const MAX_BYTES = 3 * 1024 * 1024
const MAX_IMPORT_DEPTH = 4
const STATIC_TYPE = /^(?:text\/css|image\/|font\/|application\/(?:x-)?font)/
/** Servers often give a font no type of its own. */
const FONT_PATH = /\.(?:woff2?|[ot]tf)(?:\?|$)/

/** CSS as text, anything else as a data URL. It goes without cookies, so only what is public is ever copied. */
async function fetchStatic(url: string, userAgent: string): Promise<string | undefined> {
  // A font service writes its style sheet for the browser that asks.
  const response = await fetch(url, { headers: { 'user-agent': userAgent }, signal: AbortSignal.timeout(FETCH_MS) })
  const given = response.headers.get('content-type')?.split(';')[0] ?? ''
  const type = FONT_PATH.test(url) && given !== 'text/html' ? 'font/woff2' : given
  if (!response.ok || !STATIC_TYPE.test(type) || Number(response.headers.get('content-length')) > MAX_BYTES) {
    await response.body?.cancel()
    return undefined
  }
  const bytes = Buffer.from(await response.arrayBuffer())
  if (bytes.length > MAX_BYTES) return undefined
  return type === 'text/css' ? bytes.toString() : `data:${type};base64,${bytes.toString('base64')}`
}

function absolute(url: string, base: string): string {
  return URL.canParse(url, base) ? new URL(url, base).href.replace(/#.*/, '') : url
}

export class PageFiles {
  /** Whether a URL was really loaded from its server: one that the test blocked or answered is left alone. */
  mayFetch: (url: string) => boolean = () => true
  userAgent = ''
  /** Only these are fetched, so that a trace asks for nothing that the page did not. */
  readonly #loaded = new Set<string>()
  readonly #wanted = new Set<string>()
  readonly #fetches = new Map<string, Promise<unknown>>()
  readonly #fetched = new Map<string, string | undefined>()

  noteLoaded(url: string): void {
    this.#loaded.add(url.replace(/#.*/, ''))
    if (this.#wanted.has(url)) this.want(url)
  }

  want(url: string): void {
    if (!/^https?:/.test(url) || this.#fetches.has(url) || this.#fetches.size >= MAX_FETCHES) return
    if (!this.#loaded.has(url)) return void this.#wanted.add(url)
    if (!this.mayFetch(url)) return
    const keep = (text: string | undefined): void => {
      this.#fetched.set(url, text)
      if (text && !text.startsWith('data:')) this.wantNamedIn(text, url)
    }
    this.#fetches.set(url, Promise.allSettled([fetchStatic(url, this.userAgent).then(keep)]))
  }

  wantNamedIn(css: string, base: string): void {
    for (const [, ...forms] of css.matchAll(CSS_URL))
      if (!/^(?:#|data:)/.test(forms.join(''))) this.want(absolute(forms.join(''), base))
    for (const [, , quoted] of css.matchAll(IMPORT)) if (quoted) this.want(absolute(quoted, base))
  }

  async settled(): Promise<void> {
    // A style sheet that arrives may name further files.
    for (let count = -1; count < this.#fetches.size;) {
      count = this.#fetches.size
      await Promise.all(this.#fetches.values())
    }
  }

  get(url: string): string | undefined {
    return this.#fetched.get(url)
  }

  /** `css` with the sheets that it imports written out, and each file's URL replaced by what `link` makes of its content. */
  inline(css: string, base: string, link: (dataUrl: string) => string, depth = 0): string {
    const linked = css.replace(CSS_URL, (whole, double = '', single = '', bare = '') => {
      const content = this.#fetched.get(absolute(double + single + bare, base))
      return content?.startsWith('data:') ? `url(${link(content)})` : whole
    })
    return linked.replace(
      IMPORT,
      (_whole, inUrl = '', quoted = '', layer = '', isLayer?: string, supports?: string, media = '') => {
        const url = absolute(inUrl + quoted, base)
        const inner = depth < MAX_IMPORT_DEPTH ? this.inline(this.#fetched.get(url) ?? '', url, link, depth + 1) : ''
        const within = [
          media && `@media ${media}`,
          supports && `@supports (${supports})`,
          isLayer === '' && `@layer ${layer}`,
        ]
        return within.reduceRight<string>((text, rule) => (rule ? `${rule} {\n${text}\n}` : text), inner)
      },
    )
  }
}
