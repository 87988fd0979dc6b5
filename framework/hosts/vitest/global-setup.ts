import { readFile } from 'node:fs/promises'
import type { TestProject } from 'vitest/node'
import { shareLaunchHub } from '../../driver/launch/launch-hub.ts'
import { chooseMode, isCI } from '../../driver/launch/mode.ts'
import { startSite } from '../../driver/launch/site.ts'
import './run-settings.ts'
import { prepareBridge } from '../../fixtures/mac/desktop.ts'

const ASKS_FOR_BROWSER = /\(\s*\{[^{}]*\b(?:page|net|scene|context)\b[^{}]*\}\s*\)\s*=>/

/** A guess from the specs' text. Only the browser's head start on the workers hangs on it. */
async function seemsToBrowse(project: TestProject): Promise<boolean> {
  if (project.globalConfig.testNamePattern) return false
  for (const file of project.vitest.state.getPaths()) {
    if (project.matchesTestGlob(file) && ASKS_FOR_BROWSER.test(await readFile(file, 'utf8'))) return true
  }
  return false
}

/** Starts a project's site and its hub. In watch mode both stay up between runs. */
export default async function setUp(project: TestProject): Promise<() => Promise<void>> {
  const { options, root, signedOutSource } = project.getProvidedContext().ridealong!
  const bridgeError = await prepareBridge(options.mac)
  const site = options.site === undefined ? undefined : await startSite(options.site, root)
  const { executablePath, headless, launchArgs: args } = options
  const attached = chooseMode(options.browser) === 'attach'
  const hub = await shareLaunchHub({ executablePath, headless, args })
  if (!attached && (await seemsToBrowse(project).catch(() => false))) hub.prepare()
  const provide = (): void =>
    project.provide('ridealong', {
      run: crypto.randomUUID(),
      options: { ...options, baseURL: options.baseURL ?? site?.url },
      root,
      signedOutSource,
      attached,
      interactive: process.stdin.isTTY && process.stdout.isTTY && !isCI(),
      hub: hub.pairing,
      bridgeError,
    })
  provide()
  project.onTestsRerun(provide)
  return async () => {
    await Promise.all([hub.close(), site?.close()])
  }
}
