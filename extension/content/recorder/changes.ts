/** Reports how the document's tree differs from what it was when the last gesture began. */
import { changeBetween, placesIn, type TreeChange } from '../../../framework/shared/tree/change.ts'
import type { TreeNode } from '../../../framework/shared/tree/node.ts'
import type { RecorderHolder } from '../../shared/recorder-holder.ts'
import { MARK_PREFIX } from '../../shared/state-marks.ts'
import { ariaTree } from '../aria/aria-tree.ts'
import { descendants, OWN_UI } from '../dom/shadow-roots.ts'
import { elementOf } from '../locators/refs.ts'
import { resolve } from '../locators/resolve.ts'
import { FieldValues } from './field-values.ts'
import type { Reveals } from './reveals.ts'

const QUIET_MS = 120
const LONGEST_WAIT_MS = 500
/** A person is using the page, so reading its tree may take one part in this many of the time. */
const SHARE = 8
/** A tree that takes longer than this is not read while a click waits. */
const NOTICEABLE_MS = 250
/** A page that is left alone for longer than this changes by itself, and would only fill the recording. */
const RELEVANT_MS = 60_000
const CANVAS_LOOKS_MS = [400, 1200]
/** How component libraries make a dialog or a menu modal. */
const SHADED = 'body > [aria-hidden=true] :is(a, button, input), [data-aria-hidden]'
const WATCHED = { subtree: true, childList: true, characterData: true, attributes: true }

type Report = (body: { t: number; since: number; change: TreeChange; drawn?: string[]; touched: string[] }) => void

function drawnTexts(): string[] {
  return (window as RecorderHolder).ridealongCanvas?.texts() ?? []
}

function isOurs({ attributeName, addedNodes, removedNodes }: MutationRecord): boolean {
  const [node] = addedNodes.length > 0 ? addedNodes : removedNodes
  return attributeName?.startsWith(MARK_PREFIX) ?? (node instanceof Element && node.hasAttribute(OWN_UI))
}

export class Changes {
  /** Called after each look at the document. */
  readonly onLook = new Set<() => void>()
  /** Called with the time of the latest change, also when there is no time to read the tree. */
  onTexts: ((t: number) => unknown) | undefined
  /** The last document, if that had the same URL. It counts until the next gesture. */
  earlier: TreeNode | undefined
  readonly #fields = new FieldValues()
  readonly #observer = new MutationObserver((records) => this.#mutated(records))
  #baseline: TreeNode | undefined
  #latest: TreeNode | undefined
  /** The last baseline that had no modal layer over it. */
  #unshaded: TreeNode | undefined
  #isShaded = false
  /** The texts on the canvases when a gesture began on one. */
  #drawn: Set<string> | undefined
  #reported = ''
  /** When it first and last changed since the last look. */
  #dirty: { since: number; at: number } | undefined
  #timer: ReturnType<typeof setTimeout> | undefined
  #restUntil = 0
  #cost = 0
  #actedAt = Date.now()

  constructor(
    private readonly signal: AbortSignal,
    private readonly reveals: Reveals,
    private readonly report: Report,
  ) {
    this.#observer.observe(document, WATCHED)
    // A transition can show or hide an element long after the mutation that began it.
    for (const type of ['transitionend', 'animationend', 'toggle'])
      addEventListener(type, () => this.#schedule(), { capture: true, signal })
    const noteInput = (event: Event): void => {
      if (event.isTrusted) this.#fields.noteInput(event.composedPath()[0] as Element)
    }
    addEventListener('input', noteInput, { capture: true, signal })
    signal.addEventListener('abort', () => {
      this.#observer.disconnect()
      clearTimeout(this.#timer)
    })
    this.#schedule()
  }

  get baseline(): TreeNode | undefined {
    return this.#baseline
  }

  /** Reports again even if nothing has changed, since what was reported belongs to the action before this one. */
  touch(): void {
    this.#actedAt = Date.now()
    this.#reported = ''
    this.#schedule()
  }

  flush(): void {
    this.#mutated(this.#observer.takeRecords())
    if (this.#dirty) this.#look()
  }

  rebase(): void {
    if (this.#cost < NOTICEABLE_MS) this.flush()
    this.onTexts?.(Date.now() - 1)
    this.#baseline = this.#latest
    this.earlier = undefined
    this.#fields.rebase()
    if (!this.#isShaded) this.#unshaded = this.#latest
    this.#drawn = undefined
    this.#actedAt = Date.now()
    this.#reported = ''
  }

  watchCanvas(): void {
    this.#drawn = new Set(drawnTexts())
    // Drawing is no mutation, and may wait for a server or an animation.
    for (const ms of CANVAS_LOOKS_MS) setTimeout(() => this.#drawn && this.#schedule(), ms)
  }

  #newlyDrawn(): string[] | undefined {
    const texts = this.#drawn ? drawnTexts() : []
    const isAlone = (text: string): boolean => texts.indexOf(text) === texts.lastIndexOf(text)
    const fresh = texts.filter((text) => !this.#drawn!.has(text) && /\p{L}{2}/u.test(text) && isAlone(text))
    return fresh.length > 0 ? fresh.slice(0, 2) : undefined
  }

  #mutated(records: MutationRecord[]): void {
    if (records.every(isOurs)) return
    this.reveals.mutated(records)
    this.#schedule()
  }

  #schedule(): void {
    const now = Date.now()
    this.#dirty = { since: this.#dirty?.since ?? now, at: now }
    const due = Math.max(Math.min(now + QUIET_MS, this.#dirty.since + LONGEST_WAIT_MS), this.#restUntil)
    clearTimeout(this.#timer)
    if (!this.signal.aborted) this.#timer = setTimeout(() => this.#look(), due - now)
  }

  /** Takes out what the input itself has set, and what shows only while the pointer is over it. */
  #withoutInput(node: TreeNode): TreeNode {
    const element = node.ref === undefined ? undefined : elementOf(node.ref)
    if (element?.matches('input, textarea, select')) {
      this.#fields.see(element, node)
      return { role: node.role, name: node.name, ref: node.ref, children: [] }
    }
    const children = node.children.flatMap((child): TreeNode['children'] => {
      if (typeof child === 'string') return element?.matches('[contenteditable]') ? [] : [child]
      const inner = child.ref === undefined ? undefined : elementOf(child.ref)
      return child.role === 'tooltip' || (inner && this.reveals.has(inner)) ? [] : [this.#withoutInput(child)]
    })
    // The name of a row or a cell repeats its content, what has just been taken out included.
    const repeats =
      /^(?:row|cell|gridcell)$/.test(node.role) && node.children.some((child) => typeof child !== 'string')
    const expanded = element && this.reveals.opensOnHover(element) ? undefined : node.expanded
    return { ...node, expanded, name: repeats ? '' : node.name, children }
  }

  /** What a modal layer had only hidden from assistive technology is not new when that layer goes. */
  #withShaded(): TreeNode | undefined {
    const [baseline, before] = [this.#baseline, this.#unshaded]
    if (!baseline || !before || baseline === before) return baseline
    const keyOf = (child: TreeNode | string): string | undefined => (typeof child === 'string' ? child : child.ref)
    const shaded = new Set(before.children.map(keyOf))
    const isLive = (child: TreeNode | string): boolean =>
      typeof child !== 'string' && /^(?:status|alert|log)$/.test(child.role)
    const layer = baseline.children.filter((child) => isLive(child) || !shaded.has(keyOf(child)))
    return { ...baseline, children: [...before.children.filter((child) => !isLive(child)), ...layer] }
  }

  #look(): void {
    const { at: t, since } = this.#dirty ?? { at: Date.now(), since: Date.now() }
    this.#dirty = undefined
    clearTimeout(this.#timer)
    if (!document.body) return
    const began = Date.now()
    for (const { shadowRoot } of descendants(document.body)) if (shadowRoot) this.#observer.observe(shadowRoot, WATCHED)
    this.reveals.scan()
    this.#fields.beginLook()
    const tree = this.#withoutInput(ariaTree(document.body, { refs: true }))
    const step = this.#latest && changeBetween(...this.#fields.since('look', this.#latest, tree)).tree
    const isShaded = document.querySelector(SHADED) !== null
    const before = isShaded ? this.#baseline : this.#withShaded()
    const { tree: fresh, gone = [] } = changeBetween(...this.#fields.since('gesture', before, tree))
    if (this.earlier) gone.push(...(changeBetween(this.earlier, tree).gone ?? []))
    const hidden = gone.filter((query) => resolve(query).every((element) => !element.checkVisibility()))
    const change = { tree: fresh, gone: hidden.length > 0 ? hidden : undefined }
    this.#isShaded = isShaded
    this.#latest = tree
    this.#cost = Date.now() - began
    this.#restUntil = Date.now() + SHARE * this.#cost
    for (const listener of this.onLook) listener()

    if (t - this.#actedAt > RELEVANT_MS) return
    this.onTexts?.(t)
    const drawn = this.#newlyDrawn()
    const json = JSON.stringify({ ...change, drawn })
    if (json !== (this.#reported || '{}'))
      this.report({ t, since, change, drawn, touched: [...new Set(step ? placesIn(step) : [])] })
    this.#reported = json
  }
}
