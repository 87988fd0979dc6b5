/** A Playwright suite may have a fixture, such as `signIn` or `profile`, by the name of one of Ridealong's options. */
import type { TestContext } from 'vitest'
import { migrated } from '../../core/options/playwright-config.ts'
import { needing, needsOf, type Callable, type Values } from './fixture-table.ts'
import { DEFINITIONS } from './fixtures.ts'

const OWN_OPTIONS = ['input', 'popups', 'profile', 'replay', 'signIn', 'signedOutWhen', 'slowMo', 'timeout']

/** The options whose names the arguments of these calls of `extend` have taken for fixtures of the suite's. */
export function takenNames(layers: unknown[][]): string[] {
  return migrated.isInUse ? OWN_OPTIONS.filter((name) => layers.some(([fixtures]) => name in Object(fixtures))) : []
}

/** A `browser` fixture that has the plugin's values for those options. */
export function browserWithout(taken: string[]): Callable {
  return needing(
    () => needsOf(DEFINITIONS.browser).filter((name) => !taken.includes(name)),
    async (given: unknown, use: unknown) => {
      const options: Values = { ...(given as TestContext) }
      for (const name of taken)
        await (Reflect.get(DEFINITIONS, name) as Callable)(given, (value: unknown) => void (options[name] = value))
      return (DEFINITIONS.browser as Callable)(options, use)
    },
  )
}
