import { isSecretField } from '../../framework/core/secrets/names.ts'
import { REDACTED, redactor } from '../../framework/core/secrets/redactor.ts'
import type { PageSnapshot, SnapshotNode, SnapshotRoot } from '../../framework/shared/protocol/commands/snapshot.ts'
import type { AssetId } from '../model/model.ts'
import type { Assets } from './assets.ts'

const CSS_URL = /url\(\s*(?:"([^"]*)"|'([^']*)'|([^)\s]*))\s*\)/g
const FETCH_MS = 3000
const MAX_FETCHES = 100
const MAX_BYTES = 3 * 1024 * 1024
const STATIC_TYPE = /^(?:text\/css|image\/|font\/|application\/(?:x-)?font)/

/** CSS as text, anything else as a data URL. It goes without cookies, so only what is public is ever copied. */
async function fetchStatic(url: string): Promise<string | undefined> {
  const response = await fetch(url, { signal: AbortSignal.timeout(FETCH_MS) })
  const type = response.headers.get('content-type')?.split(';')[0] ?? ''
  if (!response.ok || !STATIC_TYPE.test(type) || Number(response.headers.get('content-length')) > MAX_BYTES) {
    await response.body?.cancel()
    return undefined
  }
  const bytes = Buffer.from(await response.arrayBuffer())
  if (bytes.length > MAX_BYTES) return undefined
  return type === 'text/css' ? bytes.toString() : `data:${type};base64,${bytes.toString('base64')}`
}

function absolute(url: string, base: string): string {
  return URL.canParse(url, base) ? new URL(url, base).href : url
}

/**
 * Holds what the snapshots of one attempt share, and makes them fit to store. In a stored snapshot, a sheet's `css` and
 * an element's `image` are asset ids, and CSS names an asset as `url(asset:ID)`.
 */
export class SnapshotStore {
  /** Whether a URL was really loaded from its server: one that the test blocked or answered is left alone. */
  mayFetch: (url: string) => boolean = () => true
  readonly #interned = new Map<string, string>()
  readonly #fetches = new Map<string, Promise<unknown>>()
  readonly #fetched = new Map<string, string | undefined>()
  readonly #clean = new Map<string, string>()
  readonly #stored = new Map<string, AssetId>()

  /** Shares the snapshot's long strings with earlier ones, and starts to fetch what the page could not hand over. */
  take(snapshot: PageSnapshot, loaded: string[]): void {
    const intern = (text: string): string => this.#interned.get(text) ?? (this.#interned.set(text, text), text)
    const visitCss = (css: string, base: string): void => {
      for (const [, ...forms] of css.matchAll(CSS_URL)) want(absolute(forms.join(''), base))
    }
    const want = (url: string, isSheet = false): void => {
      if (!loaded.includes(url) || !/^https?:/.test(url) || this.#fetches.size >= MAX_FETCHES) return
      if (!this.#fetches.has(url) && this.mayFetch(url)) {
        this.#fetches.set(url, Promise.allSettled([fetchStatic(url).then((text) => this.#fetched.set(url, text))]))
      }
      if (isSheet) void this.#fetches.get(url)?.then(() => visitCss(this.#fetched.get(url) ?? '', url))
    }
    const visit = ({ sheets, children }: SnapshotRoot): void => {
      for (const sheet of sheets) {
        if (sheet.css === undefined) want(sheet.url, true)
        else visitCss((sheet.css = intern(sheet.css)), sheet.url)
      }
      for (const node of children) {
        if (typeof node === 'string') continue
        if (node.image) want((node.image = intern(node.image)))
        if (node.shadow) visit(node.shadow)
        visit({ sheets: [], children: node.children })
      }
    }
    visit(snapshot)
  }

  async settled(): Promise<void> {
    // The second round is for the fonts that the first one's stylesheets name.
    for (let round = 0; round < 2; round++) await Promise.all(this.#fetches.values())
  }

  save(snapshot: PageSnapshot, assets: Assets): AssetId {
    const clean = (text: string): string => {
      if (!this.#clean.has(text)) this.#clean.set(text, redactor.text(text))
      return this.#clean.get(text)!
    }
    const named = (name: string, value: string): string => (isSecretField(name, value) ? REDACTED : clean(value))
    const store = (text: string, rewrite = (same: string): string => same): AssetId => {
      if (!this.#stored.has(text)) this.#stored.set(text, assets.text(redactor.text(rewrite(text))))
      return this.#stored.get(text)!
    }
    const linkAssets = (css: string, base: string): string =>
      css.replace(CSS_URL, (whole, double = '', single = '', bare = '') => {
        const content = this.#fetched.get(absolute(double + single + bare, base))
        return content?.startsWith('data:') ? `url(asset:${store(content)})` : whole
      })

    const node = (original: SnapshotNode): SnapshotNode => {
      if (typeof original === 'string') return clean(original)
      const { attributes, children, shadow, value, frame, image: source } = original
      const image = source?.startsWith('data:') ? source : this.#fetched.get(source ?? '')
      const secret = value !== undefined && isSecretField(attributes.name ?? '', value)
      return {
        ...original,
        attributes: Object.fromEntries(
          Object.entries(attributes).map(([name, text]) => [clean(name), named(name, text)]),
        ),
        children: secret ? [] : children.map(node),
        shadow: shadow && root(shadow),
        value: secret ? REDACTED : value && clean(value),
        image: image && store(image),
        frame: frame && { ref: '', snapshot: frame.snapshot && page(frame.snapshot) },
      }
    }
    const root = ({ sheets, children }: SnapshotRoot): SnapshotRoot => ({
      sheets: sheets.flatMap(({ url, media, css = this.#fetched.get(url) }) =>
        css ? { url: '', media, css: store(css, (text) => linkAssets(text, url)) } : [],
      ),
      children: children.map(node),
    })
    const page = (original: PageSnapshot): PageSnapshot => ({ ...original, ...root(original), id: '' })
    return assets.text(JSON.stringify(page(snapshot)))
  }
}
