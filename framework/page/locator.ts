import { Finder, type FilterOptions } from '../locators/finder.ts'
import type { QueryStep } from '../protocol/query.ts'
import type { ScreenshotOptions } from '../screenshot/options.ts'
import { screenshot } from '../screenshot/take.ts'
import { ASSERTABLE } from '../steps/assertable.ts'
import type { Box } from '../tree/node.ts'
import { renderTree } from '../tree/render.ts'
import type { PageElement } from './dom-types.ts'
import { evaluate, type PageFunction } from './evaluate.ts'
import { Actions } from './input/actions.ts'
import type { TimeoutOptions } from './page-options.ts'
import type { Page } from './page.ts'
import { refuseOptions } from './playwright/refusal.ts'
import { handlers, type ReactHandler } from './reading/handlers.ts'
import { waitForStable, type StableOptions } from './reading/stability.ts'
import { tree, type TreeOptions } from './reading/tree.ts'
import { selectorSteps } from './selector-steps.ts'
import { TARGET, type Target } from './target.ts'
import { waitForState, type WaitState } from './waits.ts'

/** A way to find elements, which is followed anew at each use. */
export class Locator extends Actions<Locator> {
  readonly #target: Target

  /** @internal */
  constructor(target: Target) {
    super(target.query)
    this.#target = target
  }

  /** @internal */
  get [TARGET](): Target {
    return this.#target
  }

  /** @internal */
  get [ASSERTABLE](): Target {
    return this.#target
  }

  protected extend(...steps: QueryStep[]): Locator {
    return new Locator(this.#target.extend(...steps))
  }

  protected override get roleTexts(): string[] {
    return ['name', 'description']
  }

  protected override get testIdAttribute(): string {
    return this.#target.tab.options.testIdAttribute
  }

  locator(selector: string | Locator, options?: FilterOptions<Locator>): Locator {
    return this.extend(...selectorSteps(selector, options))
  }

  visible(): Locator {
    return this.filter({ visible: true })
  }

  frameLocator(selector: string): FrameLocator {
    return this.locator(selector).contentFrame()
  }

  contentFrame(): FrameLocator {
    return new FrameLocator(this.#target)
  }

  page(): Page {
    return this.#target.tab.page!
  }

  /** Playwright's label for its trace viewer. Steps here are named by their locator. */
  describe(_description: string): Locator {
    return this
  }

  count(): Promise<number> {
    return this.#target.read('count', { read: 'count' }, { ifNoFrame: 0 })
  }

  async all(): Promise<Locator[]> {
    return Array.from({ length: await this.count() }, (_, index) => this.nth(index))
  }

  allTextContents(): Promise<string[]> {
    return this.#target.read<string[]>('read the texts of', { read: 'texts', field: 'textContent' }, { ifNoFrame: [] })
  }

  allInnerTexts(): Promise<string[]> {
    return this.#target.read<string[]>('read the texts of', { read: 'texts', field: 'innerText' }, { ifNoFrame: [] })
  }

  textContent(options?: TimeoutOptions): Promise<string | null> {
    return this.#target.read('read the text of', { read: 'field', field: 'textContent' }, options)
  }

  innerText(options?: TimeoutOptions): Promise<string> {
    return this.#target.read('read the text of', { read: 'field', field: 'innerText' }, options)
  }

  innerHTML(options?: TimeoutOptions): Promise<string> {
    return this.#target.read('read the HTML of', { read: 'field', field: 'innerHTML' }, options)
  }

  inputValue(options?: TimeoutOptions): Promise<string> {
    return this.#target.read('read the value of', { read: 'field', field: 'value' }, options)
  }

  getAttribute(name: string, options?: TimeoutOptions): Promise<string | null> {
    return this.#target.read(`read ${name} of`, { read: 'attribute', name }, options)
  }

  /** In the viewport of the top frame. Null if the element is not drawn. */
  boundingBox(options?: TimeoutOptions): Promise<Box | null> {
    return this.#target.read('measure', { read: 'box' }, options)
  }

  screenshot(options?: ScreenshotOptions): Promise<Buffer> {
    return screenshot(this.#target, options)
  }

  /** Answers at once. To wait, use `expect(locator).toBeVisible()`. */
  isVisible(_options?: TimeoutOptions): Promise<boolean> {
    return this.#target.read<boolean>('look for', { read: 'visible' }, { ifNoFrame: false })
  }

  async isHidden(options?: TimeoutOptions): Promise<boolean> {
    return !(await this.isVisible(options))
  }

  isEnabled(options?: TimeoutOptions): Promise<boolean> {
    return this.#target.read('read the state of', { read: 'state', state: 'enabled' }, options)
  }

  async isDisabled(options?: TimeoutOptions): Promise<boolean> {
    return !(await this.isEnabled(options))
  }

  isEditable(options?: TimeoutOptions): Promise<boolean> {
    return this.#target.read('read the state of', { read: 'state', state: 'editable' }, options)
  }

  isChecked(options?: TimeoutOptions): Promise<boolean> {
    return this.#target.read('read the state of', { read: 'state', state: 'checked' }, options)
  }

  /** The accessibility tree, as the YAML that `toMatchTree` takes. With `mode: 'ai'`, as `tree()` gives it. */
  ariaSnapshot(options?: TimeoutOptions & { mode?: 'ai' | 'default' }): Promise<string> {
    const verb = 'read the tree of'
    return this.#target.step(verb, async () => {
      refuseOptions(options, { boxes: 'Use boundingBox().', depth: 'Use tree(), or a narrower locator.' })
      if (options?.mode === 'ai') return this.tree({ timeout: options.timeout })
      return renderTree(await this.#target.send(verb, 'element.tree', { steady: false }, options))
    })
  }

  /** As `page.tree()`, for this element. */
  tree(options?: TreeOptions): Promise<string> {
    return tree(this.#target, options)
  }

  /** The React handlers of the element and of its ancestors, the nearest first. */
  handlers(options?: TimeoutOptions): Promise<ReactHandler[]> {
    return handlers(this.#target, options)
  }

  /** Waits until the element has stopped changing, whatever the rest of the page does. */
  waitForStable(options?: StableOptions): Promise<void> {
    return waitForStable(this.#target, options)
  }

  waitFor({ state = 'visible', ...options }: TimeoutOptions & { state?: WaitState } = {}): Promise<void> {
    return waitForState(this.#target, state, () => this.#target.tab.timeoutOf(options))
  }

  evaluate<R, Arg = undefined, E = PageElement>(
    run: PageFunction<[E, Arg], R>,
    arg?: Arg,
    options?: TimeoutOptions,
  ): Promise<R> {
    return this.#evaluate('one', run, arg, options)
  }

  evaluateAll<R, Arg = undefined, E = PageElement>(run: PageFunction<[E[], Arg], R>, arg?: Arg): Promise<R> {
    return this.#evaluate('all', run, arg)
  }

  #evaluate<R>(
    elements: 'one' | 'all',
    run: PageFunction<never, R>,
    arg: unknown,
    options?: TimeoutOptions,
  ): Promise<R> {
    const { tab, query, frame, description } = this.#target
    return this.#target.step('evaluate on', () =>
      evaluate(
        tab,
        { title: `evaluate on ${description}`, timeout: tab.timeoutOf(options), query, frame, elements },
        run,
        arg,
      ),
    )
  }
}

/** What a page and the content of an iframe have in common: locators start from them. */
export abstract class DocumentFinder extends Finder<Locator> {
  readonly #root: Target

  /** @internal */
  constructor(root: Target) {
    super()
    this.#root = root
  }

  /** @internal */
  get [TARGET](): Target {
    return this.#root
  }

  protected extend(...steps: QueryStep[]): Locator {
    return new Locator(this.#root.extend(...steps))
  }

  protected override get roleTexts(): string[] {
    return ['name', 'description']
  }

  protected override get testIdAttribute(): string {
    return this.#root.tab.options.testIdAttribute
  }

  /** By CSS, by XPath (`//a` or `xpath=…`), or by Playwright's extensions to them, such as `text=` and `:has-text()`. */
  locator(selector: string | Locator, options?: FilterOptions<Locator>): Locator {
    return this.extend(...selectorSteps(selector, options))
  }

  frameLocator(selector: string): FrameLocator {
    return this.locator(selector).contentFrame()
  }
}

/** The content of an iframe, of any origin. */
export class FrameLocator extends DocumentFinder {
  readonly #iframe: Target

  /** @internal */
  constructor(iframe: Target) {
    super(iframe.extend({ by: 'frame' }))
    this.#iframe = iframe
  }

  /** The iframe element itself. */
  owner(): Locator {
    return new Locator(this.#iframe)
  }

  first(): FrameLocator {
    return this.nth(0)
  }

  last(): FrameLocator {
    return this.nth(-1)
  }

  nth(index: number): FrameLocator {
    return this.owner().nth(index).contentFrame()
  }
}
