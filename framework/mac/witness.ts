import type { Witness } from '../steps/evidence.ts'
import { AppPictured } from './app-pictured.ts'
import type { AppLink } from './link.ts'

/** Shows the app in a failed test's report. Its calls are not steps of the test. */
export function witnessOf(app: AppLink, name: string): Witness {
  const { link, pid } = app
  const title = `look at ${name}`
  return {
    label: name,
    async tree(timeout) {
      return (await (await link.bridge()).call('tree', { query: [], one: true }, { title, timeout, pid })).tree!
    },
    async picture(timeout) {
      return (await new AppPictured(app, [], name).picture({ timeout })).png
    },
  }
}
