/** What may be done to a launched browser's profile, and never to a person's. */
import { RidealongError } from '../../../framework/shared/errors.ts'
import { EMPTY_PAGE_PATH, type OriginStorage } from '../../../framework/shared/protocol/commands/profile.ts'
import type { Client } from '../hub/client.ts'
import { leaveOnlySpare, offerSpare } from '../windows/spare-window.ts'
import { closeTabs } from '../windows/windows.ts'

const SEED = 'seed '

export function assertThrowaway(client: Client, what: string): void {
  if (client.throwaway) return
  throw new RidealongError(
    'Unsupported',
    `Ridealong does not ${what} in an attached browser: they are its user's own`,
    'To run this test in a throwaway browser, give it a state of its own: test.use({ storageState: { cookies: [], origins: [] } }).',
  )
}

const seeded = new Set<string>()

/** The seed is for the origin's first page only: a test may sign out, and has to stay so. */
function unseed({ url }: { url: string }): void {
  const { origin, pathname } = new URL(url)
  if (pathname === EMPTY_PAGE_PATH) return
  if (seeded.delete(origin)) void chrome.userScripts.unregister({ ids: [SEED + origin] })
  if (seeded.size === 0) chrome.webNavigation.onDOMContentLoaded.removeListener(unseed)
}

/** Replaces the seeds that have not been used yet. */
export async function seedStorage(origins: OriginStorage[]): Promise<void> {
  const ids = [...seeded].map((origin) => SEED + origin)
  seeded.clear()
  if (ids.length > 0) await chrome.userScripts.unregister({ ids })
  if (origins.length === 0) return
  await chrome.userScripts.register(
    origins.map(({ origin, localStorage, sessionStorage = [] }) => {
      const fills = Object.entries({ localStorage, sessionStorage }).map(
        ([area, items]) =>
          `if (${area}.length === 0) for (const { name, value } of ${JSON.stringify(items)}) ${area}.setItem(name, value)`,
      )
      const code = `if (origin === ${JSON.stringify(origin)}) { ${fills.join('; ')} }`
      return { id: SEED + origin, matches: [`${origin}/*`], runAt: 'document_start', allFrames: true, js: [{ code }] }
    }),
  )
  for (const { origin } of origins) seeded.add(origin)
  chrome.webNavigation.onDOMContentLoaded.addListener(unseed)
}

export async function closeWindows(): Promise<{ spareWasUsed: boolean }> {
  await closeTabs(() => true, 'its test has ended')
  // A page may have opened windows that never became ours, and they would write on.
  return { spareWasUsed: await leaveOnlySpare() }
}

export async function resetProfile(): Promise<void> {
  for (const url of seeded) unseed({ url })
  const stored = { cookies: true, indexedDB: true, cacheStorage: true, serviceWorkers: true, fileSystems: true }
  await Promise.all([
    chrome.browsingData.remove({}, { ...stored, cache: true }),
    // This clears sessionStorage too. Without a start time, Chrome also rewrites their databases, which is slow.
    chrome.browsingData.remove({ since: 1 }, { localStorage: true }),
  ])
  // A page does not wait for its cookies to be stored, so its last ones may have come in behind the wipe.
  while ((await chrome.cookies.getAll({ partitionKey: {} })).length > 0)
    await chrome.browsingData.remove({}, { cookies: true })
  offerSpare()
}
