import { Chain } from '../locators/chain.ts'
import { QUERY, queryOf } from '../locators/finder.ts'
import type { TimeoutOptions } from '../page/page-options.ts'
import { waitForState, type WaitState } from '../page/waits.ts'
import { RidealongError } from '../protocol/errors.ts'
import type { Query, QueryStep } from '../protocol/query.ts'
import { PICTURED, type Pictured } from '../screenshot/pictured.ts'
import { redactor } from '../secrets/redactor.ts'
import { ASSERTABLE } from '../steps/assertable.ts'
import type { Box, Point } from '../tree/node.ts'
import { AppAssertable, type AppTreeOptions } from './app-assertable.ts'
import type { ButtonOptions, KeyOptions } from './app-devices.ts'
import { AppPictured } from './app-pictured.ts'
import type { AppLink } from './link.ts'
import { recognizeText, screenshot, type AppScreenshot, type AppScreenshotOptions, type TextLine } from './picture.ts'
import type { AppAction, NodeReport, Result } from './wire.ts'

export interface AimOptions extends TimeoutOptions {
  /** From the element's top left; by default its middle. */
  position?: Point
}

export interface TextSelection {
  /** Offsets as JavaScript counts them. The two are equal for a caret. */
  start: number
  end: number
  text: string
}

/** A way to find elements of an app, which is followed anew at each use. */
export class AppLocator extends Chain<AppLocator> {
  /** @internal */
  readonly [ASSERTABLE]: AppAssertable
  /** @internal */
  readonly [PICTURED]: Pictured
  readonly #app: AppLink

  /** @internal */
  constructor(app: AppLink, query: Query) {
    super(query)
    this.#app = app
    this[ASSERTABLE] = new AppAssertable(app, query)
    this[PICTURED] = new AppPictured(app, query, String(this))
  }

  protected extend(...steps: QueryStep[]): AppLocator {
    return new AppLocator(this.#app, [...this[QUERY], ...steps])
  }

  /** A plain click is the element's own accessibility action where it has one. Any option makes it a pointer's. */
  click({
    button,
    clickCount: count,
    modifiers,
    position,
    ...options
  }: ButtonOptions & AimOptions = {}): Promise<void> {
    const verb = count === 2 ? 'double-click' : button === 'right' ? 'right-click' : 'click'
    return this.#act(verb, { do: 'click', button, count, modifiers, position }, options)
  }

  dblclick(options?: Omit<ButtonOptions, 'clickCount'> & AimOptions): Promise<void> {
    return this.click({ ...options, clickCount: 2 })
  }

  hover(options?: AimOptions): Promise<void> {
    return this.#act('hover over', { do: 'hover', position: options?.position }, options)
  }

  /** Replaces a field's text, or sets a slider or a stepper to a number. */
  fill(text: string, options?: TimeoutOptions): Promise<void> {
    return this.#act('fill', { do: 'fill', text }, options)
  }

  clear(options?: TimeoutOptions): Promise<void> {
    return this.#act('clear', { do: 'fill', text: '' }, options)
  }

  press(chord: string, options: KeyOptions = {}): Promise<void> {
    const { requireFrontmost = this.#app.requireFrontmost } = options
    return this.#act(`press ${chord} in`, { do: 'keys', chord, requireFrontmost }, options)
  }

  /** Focuses it and types key by key, at the caret. */
  pressSequentially(text: string, options: KeyOptions = {}): Promise<void> {
    const { requireFrontmost = this.#app.requireFrontmost } = options
    return this.#act('type into', { do: 'keys', text, requireFrontmost }, options)
  }

  type(text: string, options?: KeyOptions): Promise<void> {
    return this.pressSequentially(text, options)
  }

  setChecked(checked: boolean, options?: TimeoutOptions): Promise<void> {
    return this.#act(checked ? 'check' : 'uncheck', { do: 'setChecked', checked }, options)
  }

  check(options?: TimeoutOptions): Promise<void> {
    return this.setChecked(true, options)
  }

  uncheck(options?: TimeoutOptions): Promise<void> {
    return this.setChecked(false, options)
  }

  selectOption(label: string, options?: TimeoutOptions): Promise<void> {
    return this.#act('select an option of', { do: 'selectOption', text: label }, options)
  }

  /** Gives it the focus within its app. The app does not become the frontmost one. */
  focus(options?: TimeoutOptions): Promise<void> {
    return this.#act('focus', { do: 'focus' }, options)
  }

  /** Selects all of its text, or the part from `start` to `end`. */
  selectText({ start, end, ...options }: TimeoutOptions & { start?: number; end?: number } = {}): Promise<void> {
    return this.#act('select the text of', { do: 'selectText', start, end }, options)
  }

  /** Turns the wheel over it, by points to the right and down. */
  scroll(deltaX: number, deltaY: number, options?: TimeoutOptions): Promise<void> {
    return this.#act('scroll', { do: 'scroll', delta: { x: deltaX, y: deltaY } }, options)
  }

  scrollIntoViewIfNeeded(options?: TimeoutOptions): Promise<void> {
    return this.#act('scroll to', { do: 'scrollIntoView' }, options)
  }

  async dragTo(
    target: AppLocator,
    {
      sourcePosition: position,
      targetPosition,
      ...options
    }: TimeoutOptions & { sourcePosition?: Point; targetPosition?: Point } = {},
  ): Promise<void> {
    const query = queryOf(target, 'dragTo()')
    if (!(#app in target) || target.#app.pid !== this.#app.pid) {
      throw new RidealongError('InvalidArgument', 'dragTo() takes a locator in the same app')
    }
    await this.#act('drag', { do: 'drag', target: query, position, targetPosition }, options)
  }

  /** Performs one of the accessibility actions that `actions()` lists, such as `AXIncrement`. */
  perform(action: string, options?: TimeoutOptions): Promise<void> {
    return this.#act(`perform ${action} on`, { do: 'perform', text: action }, options)
  }

  async actions(options?: TimeoutOptions): Promise<string[]> {
    return (await this.#inspect(options)).actions
  }

  /** The platform's own attributes that are text or numbers, such as `AXSubrole`. */
  async attributes(options?: TimeoutOptions): Promise<Record<string, string>> {
    return (await this.#inspect(options)).attributes
  }

  async getAttribute(name: string, options?: TimeoutOptions): Promise<string | null> {
    return new Map(Object.entries(await this.attributes(options))).get(name) ?? null
  }

  async selection(options?: TimeoutOptions): Promise<TextSelection | null> {
    return (await this.#inspect(options)).selection ?? null
  }

  async count(): Promise<number> {
    return (await this.#readAll()).length
  }

  async all(): Promise<AppLocator[]> {
    return Array.from({ length: await this.count() }, (_, index) => this.nth(index))
  }

  async allTextContents(): Promise<string[]> {
    return (await this.#readAll()).map(({ text }) => text)
  }

  textContent(options?: TimeoutOptions): Promise<string> {
    return this.#read(options, ({ text, secure }) => (secure ? this.#refuseSecure() : text))
  }

  innerText(options?: TimeoutOptions): Promise<string> {
    return this.textContent(options)
  }

  inputValue(options?: TimeoutOptions): Promise<string> {
    return this.#read(options, ({ value, secure }) => (secure ? this.#refuseSecure() : (value ?? this.#lacks('value'))))
  }

  /** In desktop points. Null where the app gives none, as for a row that is scrolled out of view. */
  boundingBox(options?: TimeoutOptions): Promise<Box | null> {
    return this.#read(options, ({ box }) => box ?? null)
  }

  isChecked(options?: TimeoutOptions): Promise<boolean> {
    return this.#read(options, ({ toggle }) => (toggle ?? this.#lacks('check mark')) === true)
  }

  isEnabled(options?: TimeoutOptions): Promise<boolean> {
    return this.#read(options, ({ enabled }) => enabled)
  }

  isDisabled(options?: TimeoutOptions): Promise<boolean> {
    return this.#read(options, ({ enabled }) => !enabled)
  }

  isEditable(options?: TimeoutOptions): Promise<boolean> {
    return this.#read(options, ({ editable }) => editable)
  }

  /** Answers at once, without waiting. */
  async isVisible(): Promise<boolean> {
    const condition = { is: 'state', state: 'visible' } as const
    return (await this[ASSERTABLE].check(condition, { negate: false, timeout: 1 })).met
  }

  async isHidden(): Promise<boolean> {
    return !(await this.isVisible())
  }

  waitFor({ state = 'visible', ...options }: TimeoutOptions & { state?: WaitState } = {}): Promise<void> {
    return waitForState(this[ASSERTABLE], state, () => this.#app.link.timeout(options))
  }

  /** Its tree, as the YAML that `toMatchTree` takes. */
  tree(options?: AppTreeOptions): Promise<string> {
    return this[ASSERTABLE].yaml(options)
  }

  ariaSnapshot(options?: TimeoutOptions): Promise<string> {
    return this.tree(options)
  }

  screenshot(options?: AppScreenshotOptions): Promise<AppScreenshot> {
    return screenshot(this.#app, String(this), { query: this[QUERY] }, options)
  }

  /** The lines of text in its picture. macOS only. */
  ocr(options?: TimeoutOptions): Promise<TextLine[]> {
    return recognizeText(this.#app, String(this), { query: this[QUERY] }, options)
  }

  #act(verb: string, action: AppAction, options?: TimeoutOptions): Promise<void> {
    const title = `${verb} ${String(this)}`
    return this.#app.scope.step(title, async () => {
      if ('text' in action && typeof action.text !== 'string') {
        throw new RidealongError(
          'InvalidArgument',
          `could not ${title}`,
          `It takes a string, and got ${typeof action.text}.`,
        )
      }
      const acted = await this.#app.step(title, 'act', { query: this[QUERY], action }, options)
      if (acted?.secret && 'text' in action) redactor.learn(action.text)
    })
  }

  #readAll(): Promise<NodeReport[]> {
    return this.#app.step(`read ${String(this)}`, 'read', { query: this[QUERY] })
  }

  #read<T>(options: TimeoutOptions | undefined, pick: (node: NodeReport) => T): Promise<T> {
    const title = `read ${String(this)}`
    return this.#app.scope.step(title, async () => {
      const [node] = await this.#app.step(title, 'read', { query: this[QUERY], one: true }, options)
      return pick(node!)
    })
  }

  #inspect(options?: TimeoutOptions): Promise<Result<'inspect'>> {
    return this.#app.step(`inspect ${String(this)}`, 'inspect', { query: this[QUERY] }, options)
  }

  #refuseSecure(): never {
    throw new RidealongError('Unsupported', `${String(this)} is a secure field, and those are never read`)
  }

  #lacks(what: string): never {
    throw new RidealongError('WrongElement', `${String(this)} has no ${what}`)
  }
}
