import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { findBrowser } from '../../../framework/driver/launch/find.ts'
import { freePort } from '../../../scripts/free-port.ts'
import { startDesktop } from '../harness/desktop.ts'
import { CLI, eventually, start, tempFolder } from '../harness/processes.ts'
import { createProject } from '../harness/project.ts'
import { createPerson } from '../recorder/person.ts'

/** A screen, a project, and a person's hands and eyes for the test's window and for the panel. */
export async function openDebugDesk(files: Record<string, string>) {
  const [desktop, pagePort, panelPort] = await Promise.all([startDesktop(), freePort(), freePort()])
  // The panel's browser has no port. This wrapper gives it one, for the eyes.
  const browser = join(tempFolder(), 'browser')
  const script = `case "$*" in *--app=*) port=${panelPort};; *) port=${pagePort};; esac`
  writeFileSync(browser, `#!/bin/sh\n${script}\nexec '${await findBrowser()}' --remote-debugging-port=$port "$@"\n`, {
    mode: 0o755,
  })
  const env = { ...desktop.env, RIDEALONG_BROWSER: 'launch' }
  const project = createProject(files, env)
  const [page, panel] = [createPerson(desktop, pagePort), createPerson(desktop, panelPort)]
  page.lookAt('http://')
  panel.lookAt('data:text/html')

  const cli = (args: string[], more = {}) =>
    start(process.execPath, [CLI, ...args], {
      cwd: project.folder,
      env: { ...env, RIDEALONG_EXECUTABLE: browser, ...more },
    })
  const textOf = (selector: string) => panel.evaluate(`document.querySelector(${JSON.stringify(selector)})?.innerText`)
  const shows = (selector: string, text: string) =>
    eventually(async () => expect(await textOf(selector)).toContain(text))
  const press = (label: string) => panel.click(`button:enabled|${label}`)
  const close = async (title: RegExp) => desktop.tool('wmctrl', '-i', '-c', await panel.window(title))
  return { desktop, project, page, panel, pagePort, panelPort, cli, textOf, shows, press, close }
}

export type DebugDesk = Awaited<ReturnType<typeof openDebugDesk>>
