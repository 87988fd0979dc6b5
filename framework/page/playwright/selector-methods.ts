import { RidealongError } from '../../protocol/errors.ts'
import type { PageElement } from '../dom-types.ts'
import type { PageFunction } from '../evaluate.ts'
import { DocumentFinder, type Locator } from '../locator.ts'
import type { TimeoutOptions } from '../page-options.ts'
import type { WaitState } from '../waits.ts'

/** The methods of a locator that Playwright's pages and frames have too, with a selector first. */
const FORWARDED = [
  'check',
  'click',
  'dblclick',
  'dispatchEvent',
  'fill',
  'focus',
  'getAttribute',
  'hover',
  'innerHTML',
  'innerText',
  'inputValue',
  'isChecked',
  'isDisabled',
  'isEditable',
  'isEnabled',
  'isHidden',
  'isVisible',
  'press',
  'selectOption',
  'setChecked',
  'setInputFiles',
  'textContent',
  'type',
  'uncheck',
] as const satisfies (keyof Locator)[]

type Forwarded = {
  [Name in (typeof FORWARDED)[number]]: (
    selector: string,
    ...args: Parameters<Locator[Name]>
  ) => ReturnType<Locator[Name]>
}

// oxlint-disable-next-line typescript/no-unsafe-declaration-merging -- the static block defines each of these
export interface SelectorMethods extends Forwarded {}

/** Playwright's older style, `page.click('#save')`. As there, a selector means its first match unless `strict` is set. */
// oxlint-disable-next-line typescript/no-unsafe-declaration-merging -- as above
export abstract class SelectorMethods extends DocumentFinder {
  static {
    for (const name of FORWARDED) {
      function value(this: SelectorMethods, selector: string, ...args: unknown[]): unknown {
        const strict = (args.at(-1) as { strict?: boolean } | undefined)?.strict
        const locator = strict ? this.locator(selector) : this.locator(selector).first()
        return Reflect.apply(locator[name], locator, args)
      }
      Object.defineProperty(this.prototype, name, { value, writable: true, configurable: true })
    }
  }

  dragAndDrop(source: string, target: string, options?: Parameters<Locator['dragTo']>[1]): Promise<void> {
    return this.locator(source).first().dragTo(this.locator(target).first(), options)
  }

  /** Gives a locator where Playwright gives a handle, and null for an element that is gone or hidden. */
  async waitForSelector(
    selector: string,
    options: TimeoutOptions & { state?: WaitState } = {},
  ): Promise<Locator | null> {
    const locator = this.locator(selector).first()
    await locator.waitFor(options)
    return options.state === 'hidden' || options.state === 'detached' ? null : locator
  }

  /** Gives a locator where Playwright gives a handle. */
  async $(selector: string): Promise<Locator | null> {
    return (await this.$$(selector))[0] ?? null
  }

  $$(selector: string): Promise<Locator[]> {
    return this.locator(selector).all()
  }

  async $eval<R, Arg = undefined, E = PageElement>(
    selector: string,
    run: PageFunction<[E, Arg], R>,
    arg?: Arg,
  ): Promise<R> {
    const locator = await this.$(selector)
    if (locator) return locator.evaluate(run, arg)
    throw new RidealongError(
      'ElementNotFound',
      `no element matches ${selector}`,
      'To wait for it, use locator().evaluate().',
    )
  }

  $$eval<R, Arg = undefined, E = PageElement>(
    selector: string,
    run: PageFunction<[E[], Arg], R>,
    arg?: Arg,
  ): Promise<R> {
    return this.locator(selector).evaluateAll(run, arg)
  }
}
