import type { HubClient } from '../hub/client.ts'
import type { Scope } from '../steps/scope.ts'
import type { Size } from '../tree/node.ts'
import { BrowserContext, PAGES } from './context.ts'
import { Lease } from './lease.ts'
import type { PageOptions } from './page-options.ts'
import type { Page } from './page.ts'
import { assertContextOptions } from './playwright/context-options.ts'
import { applyStorageState, type StorageSource } from './storage-state.ts'

export interface ContextOptions {
  /** When attached, the connected profile to use. A launched browser gives each context a clean profile. */
  profile?: string
  /** What a launched browser starts with. An attached one keeps its own. */
  storageState?: StorageSource
  baseURL?: string
  viewport?: Size
}

const OPTIONS = ['profile', 'storageState', 'baseURL', 'viewport'] satisfies (keyof ContextOptions)[]

/** What one test, or one live session, has to reach browsers with. */
export interface Ride {
  scope: Scope
  options: PageOptions
  connect(): Promise<HubClient>
  /** Called for each new context, before its first page. */
  contextHooks: Set<(context: BrowserContext) => void | Promise<void>>
}

/** The key under which the `browser` fixture keeps its `Ride`. */
export const RIDE: unique symbol = Symbol('ride')

/** The way to further profiles, for a test with two accounts. Nothing is opened until it is asked for. */
export class Browser {
  readonly #ride: Ride

  /** @internal */
  constructor(ride: Ride) {
    this.#ride = ride
  }

  /** @internal */
  get [RIDE](): Ride {
    return this.#ride
  }

  newContext({ storageState, ...overrides }: ContextOptions = {}): Promise<BrowserContext> {
    const { scope, options: defaults, contextHooks } = this.#ride
    return scope.step('connect to the browser', async () => {
      assertContextOptions(overrides, OPTIONS, 'newContext()')
      const options = {
        ...defaults,
        ...Object.fromEntries(Object.entries(overrides).filter(([, value]) => value != null)),
      }
      const lease = await Lease.acquire(await this.#ride.connect(), options.profile)
      const context = new BrowserContext(lease, scope, options)
      if (scope.signal.aborted) await lease.release()
      scope.signal.throwIfAborted()
      scope.defer(() => context[PAGES].close())
      if (storageState && lease.browser.throwaway) await applyStorageState(lease, storageState)
      for (const hook of contextHooks) await hook(context)
      return context
    })
  }

  /** A page in a context of its own. */
  newPage(options?: ContextOptions): Promise<Page> {
    return this.#ride.scope.step('open a page', async () => (await this.newContext(options)).newPage())
  }
}
