/** The matchers that only a web page can answer. */
import { textArgument } from '../locators/finder.ts'
import { notMet, showValue, type Options } from '../matchers/conditions.ts'
import type { Matcher } from '../matchers/define.ts'
import { matchesText, toTextPattern } from '../protocol/text-pattern.ts'
import { evaluate, hasNavigatedAway } from './evaluate.ts'
import { TARGET, type Target } from './target.ts'
import { describeUrlMatch, type UrlMatch } from './urls.ts'

export function targetOf(subject: unknown): Target | undefined {
  return typeof subject === 'object' && subject !== null && TARGET in subject ? (subject[TARGET] as Target) : undefined
}

/** Runs in the page: waits a little for the property to differ from what was last seen, and gives its value. */
const READ_PROPERTY = `async (element, [path, wait]) => {
  const read = () => path.split('.').reduce((value, key) => value?.[key], element)
  const first = read()
  for (const end = Date.now() + wait; Date.now() < end && Object.is(read(), first); ) await new Promise((wake) => setTimeout(wake, 10))
  return read()
}`

export const pageMatchers: Record<string, Matcher<Target>> = {
  /** Answered from the tab's events, so it works off the allowed origins too. An error page is at no URL. */
  async toHaveURL(call, url: UrlMatch, options?: Options) {
    const { tab } = call.subject
    const { baseURL } = tab.options
    const wanted = typeof url === 'string' && URL.canParse(url, baseURL) ? new URL(url, baseURL).href : url
    const pattern =
      typeof wanted === 'function'
        ? undefined
        : toTextPattern(textArgument(wanted, 'toHaveURL()'), { whole: true, ignoreCase: options?.ignoreCase })
    const fits = (): boolean =>
      pattern ? matchesText(tab.url, pattern) : (wanted as (url: URL) => boolean)(new URL(tab.url))
    const timeout = tab.scope.timeoutOf(options)
    if (await tab.until(() => (fits() && !tab.loadError) !== call.negate || undefined, timeout)) return
    throw notMet(
      call,
      timeout,
      `${call.negate ? 'not ' : ''}${describeUrlMatch(wanted)}`,
      showValue(tab.url),
      tab.loadError && `That page did not load: ${tab.loadError}`,
    )
  },

  /** A property lives in the page's own world, and Vitest's equality in Node, so this one goes back and forth. */
  async toHaveJSProperty(call, name: string, expected: unknown, options?: Options) {
    const { tab, query, frame, description } = call.subject
    const timeout = tab.scope.timeoutOf(options)
    const deadline = Date.now() + timeout
    const how = { title: `read ${name} of ${description}`, timeout, query, frame, elements: 'one' } as const
    for (let wait = 0; ; wait = Math.min(100, deadline - Date.now())) {
      let value: unknown
      try {
        value = await evaluate(tab, how, READ_PROPERTY, [name, wait])
      } catch (error) {
        if (hasNavigatedAway(error) && Date.now() < deadline) continue
        throw error
      }
      if (call.state.equals(value, expected) !== call.negate) return
      const show = (item: unknown): string => call.state.utils.stringify(item)
      if (Date.now() >= deadline)
        throw notMet(call, timeout, `${call.negate ? 'not ' : ''}${show(expected)}`, show(value))
    }
  },
}
