import type { SandboxClue } from '../../framework/shared/protocol/commands/popup.ts'

/** No API says so, but a sandbox has its own words for refusing a domain. This one is refused everywhere. */
function isSandboxed(): boolean {
  try {
    Reflect.set(document, 'domain', 'ridealong.invalid')
    return false
  } catch (error) {
    return /sandbox/.test(String(error))
  }
}

/** What the worker needs to find out what this document's sandbox allows, if it has one. */
export function sandboxClue(): SandboxClue | undefined {
  if (!isSandboxed()) return undefined
  const siblings = Array.from({ length: parent.length }, (_, index) => parent[index])
  return { attribute: frameElement?.getAttribute('sandbox'), index: siblings.indexOf(window) }
}
