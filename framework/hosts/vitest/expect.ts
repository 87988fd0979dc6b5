/** Vitest's `expect`, with the two places where Playwright's differs. Vitest's own is shared, and stays as it is. */
import { expect as base, type ExpectStatic } from 'vitest'
import { lacking } from '../../core/options/refusal.ts'

type Matchers = Parameters<ExpectStatic['extend']>[0]
type Expect = { extend(matchers: Matchers): Expect } & ExpectStatic

const differences = {
  /** Playwright's specs go on with what this returns. */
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
