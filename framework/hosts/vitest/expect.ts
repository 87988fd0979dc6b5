/** Vitest's `expect`, with the two places where Playwright's differs. Vitest's own is shared, and stays as it is. */
import { expect as base, type ExpectStatic } from 'vitest'
import { lacking } from '../../core/options/refusal.ts'

type Matchers = Parameters<ExpectStatic['extend']>[0]
type Calls<Own> = {
  [Name in keyof Own]: Own[Name] extends (received: never, ...args: infer Args) => infer Result
    ? (...args: Args) => Result extends Promise<unknown> ? Promise<void> : void
    : never
}
type Assert<Own> = <T>(
  actual: T,
  message?: string,
) => Calls<Own> & Record<'not', Calls<Own>> & ReturnType<typeof base<T>>

/** `Own` are the matchers that `extend` has added. */
export type Expect<Own = object> = Assert<Own> & {
  soft: Assert<Own>
  /** Adds matchers, and gives an `expect` that has their types. */
  extend<More extends Matchers>(matchers: More & Matchers): Expect<Own & More>
} & ExpectStatic

const differences = {
  extend(matchers: Matchers): Expect {
    base.extend(matchers)
    return expect
  },
  configure(): never {
    throw lacking('expect.configure', 'Use expect.soft(), pass `timeout` to a matcher, or set it with test.use().')
  },
}

export const expect: Expect = new Proxy(base as Expect, {
  get: (target, name): unknown => Reflect.get(Object.hasOwn(differences, name) ? differences : target, name),
})
