/** A config or a global setup may import `ridealong`, and the suite's fixtures with it, where Vitest has no `test`. */
import { RidealongError } from '../../shared/errors.ts'
import { expect } from './expect.ts'
import { IN_WORKER } from './test-state.ts'
import { step } from './test-step.ts'

// Each matcher reads this, and Vitest's getter throws where there is no worker.
if (!IN_WORKER) expect.setState({ testPath: undefined })

function refuse(): never {
  const remedy = 'A config or a global setup can import fixtures, but not a spec file. Run specs with `vitest run`.'
  throw new RidealongError('InvalidArgument', 'a test can be declared only in a spec file that Vitest runs', remedy)
}

/** It can be extended and can run steps. Anything else is refused. */
export const idleTest: object = new Proxy(refuse, {
  get(_target, name): unknown {
    const usable: Record<string | symbol, unknown> = { extend: () => idleTest, expect, step }
    return typeof name === 'symbol' || name === 'then' ? undefined : (usable[name] ?? idleTest)
  },
})
