import { isSecretField } from '../../framework/core/secrets/names.ts'
import { REDACTED, redactor } from '../../framework/core/secrets/redactor.ts'
import type {
  PageSnapshot,
  SnapshotElement,
  SnapshotNode,
  SnapshotRoot,
} from '../../framework/shared/protocol/commands/snapshot.ts'
import type { AssetId } from '../model/model.ts'
import type { Assets } from './assets.ts'
import { PageFiles } from './page-files.ts'

/** Every element, through shadow roots, but not into iframes. */
export function* elementsIn({ children }: Pick<SnapshotRoot, 'children'>): Generator<SnapshotElement> {
  for (const stack = children.toReversed(); stack.length > 0;) {
    const node = stack.pop()!
    if (typeof node === 'string') continue
    yield node
    for (const child of [...(node.shadow?.children ?? []), ...node.children].reverse()) stack.push(child)
  }
}

function mapValues(record: Record<string, string>, map: (text: string) => string): Record<string, string> {
  return Object.fromEntries(Object.entries(record).map(([key, text]) => [key, map(text)]))
}

/**
 * Holds what the snapshots of one attempt share, and makes them fit to store. In a stored snapshot, a sheet's `css` and
 * an element's `image` are asset ids, and CSS names an asset as `url(asset:ID)`.
 */
export class SnapshotStore {
  readonly files = new PageFiles()
  readonly #interned = new Map<string, string>()
  readonly #clean = new Map<string, string>()
  /** By the URL that a text is relative to, and by the text. */
  readonly #stored = new Map<string, Map<string, AssetId>>()

  /** Shares the snapshot's long strings with earlier ones, and starts to fetch what the page could not hand over. */
  take(snapshot: PageSnapshot): void {
    const { files } = this
    const intern = (text: string): string => this.#interned.get(text) ?? (this.#interned.set(text, text), text)
    const takeSheets = ({ sheets }: SnapshotRoot): void => {
      for (const sheet of sheets) {
        if (sheet.css === undefined) files.want(sheet.url)
        else files.wantNamedIn((sheet.css = intern(sheet.css)), sheet.url)
      }
    }
    takeSheets(snapshot)
    for (const element of elementsIn(snapshot)) {
      if (element.image) files.want((element.image = intern(element.image)))
      if (element.shadow) takeSheets(element.shadow)
      for (const css of [element.attributes.style, ...Object.values(element.styles ?? {})])
        if (css?.includes('url(')) files.wantNamedIn(css, snapshot.url)
    }
  }

  save(snapshot: PageSnapshot, assets: Assets): AssetId {
    const clean = (text: string): string => {
      if (!this.#clean.has(text)) this.#clean.set(text, redactor.text(text))
      return this.#clean.get(text)!
    }
    const store = (text: string, base = ''): AssetId => {
      const stored = this.#stored.get(base) ?? this.#stored.set(base, new Map()).get(base)!
      if (!stored.has(text)) stored.set(text, assets.text(redactor.text(base ? linked(text, base) : text)))
      return stored.get(text)!
    }
    const linked = (css: string, base: string): string => this.files.inline(css, base, (file) => `asset:${store(file)}`)

    const node = (original: SnapshotNode, base: string): SnapshotNode => {
      if (typeof original === 'string') return clean(original)
      const { attributes, children, shadow, styles, value, frame, target, image: source } = original
      const image = source?.startsWith('data:') ? source : this.files.get(source ?? '')
      const secret = value !== undefined && isSecretField(attributes.name ?? '', value)
      const attribute = ([name, text]: [string, string]): [string, string] => [
        clean(name),
        isSecretField(name, text) ? REDACTED : clean(name === 'style' ? linked(text, base) : text),
      ]
      return {
        ...original,
        attributes: Object.fromEntries(Object.entries(attributes).map(attribute)),
        children: secret ? [] : children.map((child) => node(child, base)),
        shadow: shadow && root(shadow, base),
        styles: styles && mapValues(styles, (css) => clean(linked(css, base))),
        value: secret ? REDACTED : value && clean(value),
        image: image && store(image),
        target: target && 'marked',
        frame: frame && { ref: '', snapshot: frame.snapshot && page(frame.snapshot) },
      }
    }
    const root = ({ sheets, children }: SnapshotRoot, base: string): SnapshotRoot => ({
      sheets: sheets.flatMap(({ url, within, css = this.files.get(url) }) =>
        css ? { url: '', within, css: store(css, url) } : [],
      ),
      children: children.map((child) => node(child, base)),
    })
    const page = (original: PageSnapshot): PageSnapshot => ({
      ...original,
      ...root(original, original.url),
      id: '',
      url: '',
    })
    return assets.text(JSON.stringify(page(snapshot)))
  }
}
