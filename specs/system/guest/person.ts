import { expect } from 'vitest'
import { startDesktop, type Desktop } from '../harness/desktop.ts'
import { eventually } from '../harness/processes.ts'
import { configWith, createProject } from '../harness/project.ts'
import { startAccountSite } from './site.ts'

export type Person = Awaited<ReturnType<typeof startPerson>>

/** A desktop with an everyday browser, in which Ada is signed in to a site of her own. */
export async function startPerson(options?: Parameters<Desktop['startBrowser']>[1]) {
  const [desktop, site] = await Promise.all([startDesktop(), startAccountSite()])
  const browser = await desktop.startBrowser(`${site.url}/enter?user=ada`, options)
  await eventually(async () => expect(await browser.title()).toContain('Home'))
  const project = (files: Record<string, string>, plugin = '') =>
    createProject(
      { 'vitest.config.ts': configWith(`{ baseURL: '${site.url}', ${plugin} }`, '{ testTimeout: 90_000 }'), ...files },
      desktop.env,
    )
  return { desktop, site, browser, project }
}
