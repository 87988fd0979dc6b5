import type { Locator } from '../page/locator.ts'
import type { TimeoutOptions } from '../page/page-options.ts'
import type { Page } from '../page/page.ts'
import { hasCode, RidealongError } from '../protocol/errors.ts'
import { quote } from '../protocol/text-pattern.ts'
import type { Editor, SceneProfile } from './profile.ts'

export function editorOf(page: Page, profile: SceneProfile, options?: TimeoutOptions): Editor {
  async function part(name: string, within: string[] = []): Promise<Locator> {
    const described = within.includes(name) ? undefined : profile.parts?.[name]
    if (described === undefined) {
      throw new RidealongError('InvalidArgument', `the profile "${profile.name}" does not describe a part "${name}"`)
    }
    const selector = typeof described === 'string' ? described : described.selector
    const around =
      typeof described === 'string' ? page : (await part(described.in, [...within, name])).first().contentFrame()
    const found = around.locator(selector)
    try {
      await found.first().waitFor({ state: 'attached', timeout: options?.timeout })
      return found
    } catch (error) {
      if (!hasCode(error, 'Timeout', 'ElementNotFound')) throw error
      throw new RidealongError(
        'ProfileMismatch',
        `the profile "${profile.name}" does not fit this page: its part "${name}", ${quote(selector)}, is missing`,
        'The editor has not loaded, or the site has changed. defineSceneProfile() makes a profile to use instead.',
      )
    }
  }
  return { page, timeout: options?.timeout, part: (name) => part(name) }
}
