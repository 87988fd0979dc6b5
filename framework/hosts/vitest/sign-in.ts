import { resolve } from 'node:path'
import { vi } from 'vitest'
import type { TestOptions } from '../../core/options/options.ts'
import { SESSION, type Browser } from '../../fixtures/page/browser.ts'
import type { Page } from '../../fixtures/page/page.ts'
import { RidealongError } from '../../shared/errors.ts'
import type { StorageSource, StorageState } from '../../shared/protocol/commands/profile.ts'
import { runSettings } from './test-session.ts'

async function signIn(browser: Browser, file: string, storageState: StorageSource | undefined): Promise<StorageState> {
  const { default: run } = await vi.importActual<{ default?: (fixtures: { page: Page }) => Promise<void> }>(file)
  if (typeof run !== 'function') {
    throw new RidealongError(
      'InvalidOption',
      `${file} has no function as its default export`,
      'Write `export default async ({ page }) => { … }`.',
    )
  }
  const context = await browser.newContext({ storageState })
  await run({ page: await context.newPage() })
  const state = await context.storageState()
  await context.close()
  return state
}

/** What a test's context starts with. The first test that needs a sign-in does it, and the hub keeps the outcome. */
export async function startingState(
  browser: Browser,
  options: Pick<TestOptions, 'signIn' | 'storageState'>,
): Promise<StorageSource | undefined> {
  const { root, hub: launched } = runSettings()
  const saved = typeof options.storageState === 'string' ? resolve(root, options.storageState) : options.storageState
  if (!options.signIn || !launched) return saved

  const file = resolve(root, options.signIn)
  const key = JSON.stringify(['sign-in', runSettings().run, file, browser[SESSION].options.baseURL])
  const hub = await browser[SESSION].connect()
  let { value } = await hub.call('hub.claim', { key })
  try {
    return (value ??= await browser[SESSION].scope.step(
      'sign in',
      () => signIn(browser, file, saved),
      'group',
    )) as StorageState
  } finally {
    await hub.call('hub.publish', { key, value })
  }
}
