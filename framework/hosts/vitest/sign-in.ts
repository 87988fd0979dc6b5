/** Who a test's own context is, from the options `signIn` and `storageState` and from where they were set. */
import { createHash } from 'node:crypto'
import { resolve } from 'node:path'
import { vi } from 'vitest'
import type { TestOptions } from '../../core/options/options.ts'
import { migrated } from '../../core/options/playwright-config.ts'
import { openContext, type TestSession } from '../../fixtures/page/browser.ts'
import { identityFrom, type Identity } from '../../fixtures/page/identity.ts'
import type { Page } from '../../fixtures/page/page.ts'
import { unarchived } from '../../fixtures/request/api-traffic.ts'
import { RidealongError } from '../../shared/errors.ts'
import type { StorageSource, StorageState } from '../../shared/protocol/commands/profile.ts'
import { connectOwnHub, runSettings } from './test-session.ts'

type SignInOptions = Pick<TestOptions, 'signIn' | 'storageState'>

/** For each test, the options that the plugin was asked for. Vitest does not ask for one that a suite has replaced. */
const fromPlugin = new WeakMap<object, Set<string>>()

export function notePluginOption(task: object, name: string): void {
  fromPlugin.set(task, (fromPlugin.get(task) ?? new Set<string>()).add(name))
}

function isSuitesOwn(task: object, options: SignInOptions, name: keyof SignInOptions): boolean {
  if (options[name] !== runSettings().options[name]) return true
  return options[name] !== undefined && !fromPlugin.get(task)?.has(name)
}

async function signIn(session: TestSession, file: string, from: StorageSource | undefined): Promise<StorageState> {
  const { default: run } = await vi.importActual<{ default?: (fixtures: { page: Page }) => Promise<void> }>(file)
  if (typeof run !== 'function') {
    throw new RidealongError(
      'InvalidOption',
      `${file} has no function as its default export`,
      'Write `export default async ({ page }) => { … }`.',
    )
  }
  const context = await openContext(session, { person: false, signingIn: true, state: () => from })
  await run({ page: await context.newPage() })
  const state = await context.storageState({ indexedDB: session.options.allowDebugger, sessionStorage: true })
  await context.close()
  return state
}

/** The first test that needs a sign-in does it, and the hub keeps the outcome. */
async function signInOnce(session: TestSession, file: string, from: StorageSource | undefined): Promise<StorageState> {
  const parts = JSON.stringify(['sign-in', runSettings().run, file, session.options.baseURL, from])
  const key = createHash('sha256').update(parts).digest('hex')
  const hub = await connectOwnHub()
  let { value } = await hub.call('hub.claim', { key })
  try {
    const work = (): Promise<StorageState> => unarchived(session.scope, () => signIn(session, file, from))
    return (value ??= await session.scope.step('sign in', work, 'group')) as StorageState
  } finally {
    await hub.call('hub.publish', { key, value })
  }
}

/** The plugin's options stand in for the person where there is none. A suite's own ask for someone else. */
export function identityOfTest(session: TestSession, task: object, options: SignInOptions): Identity {
  const { root } = runSettings()
  const [ownState, ownSignIn] = [isSuitesOwn(task, options, 'storageState'), isSuitesOwn(task, options, 'signIn')]
  const person = !ownState && !ownSignIn && !migrated.isSomeoneElse
  const saved = typeof options.storageState === 'string' ? resolve(root, options.storageState) : options.storageState
  const module = ownState && !ownSignIn ? undefined : options.signIn
  if (!module) return identityFrom(saved, root, person)
  return { person, name: `the user of ${module}`, state: () => signInOnce(session, resolve(root, module), saved) }
}
