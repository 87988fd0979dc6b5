import type { TestProject } from 'vitest/node'
import { startLaunchHub } from '../browser/launch-hub.ts'
import { chooseMode } from '../browser/mode.ts'
import { prepareBridge } from '../mac/desktop.ts'
import './run-settings.ts'
import { startSite } from './site.ts'

/** Starts a project's site and, in launch mode, its hub. In watch mode both stay up between runs. */
export default async function setUp(project: TestProject): Promise<() => Promise<void>> {
  const { options, root } = project.getProvidedContext().ridealong!
  const bridgeError = await prepareBridge(options.mac)
  const site = options.site === undefined ? undefined : await startSite(options.site, root)
  const { executablePath, headless, launchArgs: args } = options
  const hub =
    chooseMode(options.browser) === 'launch' ? await startLaunchHub({ executablePath, headless, args }) : undefined
  const provide = (): void =>
    project.provide('ridealong', {
      run: crypto.randomUUID(),
      options: { ...options, baseURL: options.baseURL ?? site?.url },
      root,
      hub: hub?.pairing,
      bridgeError,
    })
  provide()
  project.onTestsRerun(provide)
  return async () => {
    await Promise.all([hub?.close(), site?.close()])
  }
}
