/** A suite may have a fixture, such as `signIn` or `profile`, by the name of one of Ridealong's options. */
import type { TestContext } from 'vitest'
import { migrated } from '../../core/options/playwright-config.ts'
import { needing, needsOf, splitFixture, type Callable, type Values } from './fixture-table.ts'
import { DEFINITIONS, OPTION_NAMES } from './fixtures.ts'

const OWN_OPTIONS = ['input', 'popups', 'profile', 'replay', 'signIn', 'signedOutWhen', 'slowMo', 'timeout']
/** What needs one of these cannot be an option, as a page object that is called `permissions` cannot. */
const MADE_WITH_OPTIONS = ['browser', 'context', 'mac', 'net', 'page', 'request', 'scene']

/** The options whose names the arguments of these calls of `extend` have taken for fixtures of the suite's. */
export function takenNames(layers: unknown[][]): string[] {
  const isTaken = (name: string, fixture: unknown): boolean =>
    (migrated.isInUse && OWN_OPTIONS.includes(name)) ||
    needsOf(splitFixture(fixture)[0]).some((need) => MADE_WITH_OPTIONS.includes(need))
  const fixtures = layers.flatMap(([first]) => (typeof first === 'object' ? Object.entries(first as Values) : []))
  return OPTION_NAMES.filter((option) => fixtures.some(([name, fixture]) => name === option && isTaken(name, fixture)))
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
