import type { TabSettings } from '../../framework/shared/protocol/tab-settings.ts'
import { hooksOf } from './hooks-object.ts'
import type { PageLink } from './link.ts'

/** Runs the tab's init scripts in a new document, unless a registered user script is about to. */
export function runInitScripts({ key, registered }: NonNullable<TabSettings['init']>, link: PageLink): void {
  let claimed = false
  hooksOf()!.claimInit = (given) => given === key && !claimed && (claimed = true)
  const isEarly = document.readyState === 'loading' && !document.head
  if (registered && isEarly && /^(?:https?|file):$/.test(location.protocol)) return

  const source = link.call('ask', { topic: 'init' })
  try {
    if (typeof source !== 'string') throw new Error('this document cannot wait for its init scripts')
    // Each script reports its own errors, so what this throws is the refusal of a Content Security Policy.
    window.eval(source)
    claimed = true
  } catch {
    link.call('toWorker', { topic: 'init.refused' })
  }
}
