import { evaluate, hasNavigatedAway, sourceOf, type PageFunction } from './evaluate.ts'
import type { TimeoutOptions } from './page-options.ts'
import type { Target } from './target.ts'
import { timedOut } from './waits.ts'

export interface WaitForFunctionOptions extends TimeoutOptions {
  /** Milliseconds between two tries. By default one frame. */
  polling?: number | 'raf'
}

/** What Playwright's handle is used for here. */
export interface FunctionResult<R> {
  jsonValue(): Promise<R>
}

/** The function is tried in the page, again and again, and in the next document if the page navigates. */
export async function waitForFunction<R>(
  { tab, query, frame }: Target,
  run: PageFunction<never, R>,
  arg: unknown,
  options: WaitForFunctionOptions = {},
): Promise<FunctionResult<R>> {
  const timeout = tab.timeoutOf(options)
  const deadline = Date.now() + timeout
  const source = `async ([arg, ms, interval]) => {
    for (const end = performance.now() + ms; ; await new Promise((wake) => setTimeout(wake, interval))) {
      const subject = ${sourceOf(run)}
      const value = await (typeof subject === 'function' ? subject(arg) : subject)
      if (value || performance.now() >= end) return value
    }
  }`
  do {
    const args = [arg, deadline - Date.now(), typeof options.polling === 'number' ? options.polling : 16]
    try {
      const value = await evaluate<R>(tab, { title: 'wait for the function', timeout, query, frame }, source, args)
      if (value) return { jsonValue: () => Promise.resolve(value) }
    } catch (error) {
      if (!hasNavigatedAway(error)) throw error
    }
  } while (Date.now() < deadline)
  throw timedOut('the function to return something truthy', timeout)
}
