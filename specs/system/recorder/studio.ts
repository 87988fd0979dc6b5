import { basename } from 'node:path'
import { freePort } from '../../../scripts/free-port.ts'
import { startDesktop } from '../harness/desktop.ts'
import { CLI, start, startSites } from '../harness/processes.ts'
import { configWith, createProject } from '../harness/project.ts'
import { createPerson, type Person } from './person.ts'

/** The desk, a screen, a project, and a person to record. */
export async function openStudio() {
  const [sites, desktop, port] = await Promise.all([startSites(), startDesktop(), freePort()])
  const desk = `${sites.url}desk/`
  const watched = `--remote-debugging-port=${port}`
  const options = `{ browser: 'launch', launchArgs: process.argv.includes('record') ? ['${watched}'] : [] }`
  const project = createProject({ 'vitest.config.ts': configWith(options) }, desktop.env)
  const person = createPerson(desktop, port)
  const cli = (args: string[], env = {}) =>
    start(process.execPath, [CLI, ...args], { cwd: project.folder, env: { ...desktop.env, ...env } })

  /** Records `flow`, and ends with Ctrl-C unless that has ended it. */
  async function record(
    page: string,
    flow: (person: Person) => Promise<unknown>,
    flags: string[] = [],
    name = basename(page, '.html'),
  ) {
    const file = `${name}.spec.ts`
    const recorder = cli(['record', new URL(page, desk).href, '--out', file, ...flags])
    await recorder.printed(/Recording/)
    person.lookAt(sites.url)
    try {
      if ((await flow(person)) !== 'ended') {
        await person.sees('[data-ridealong-ui]')
        recorder.signalGroup('SIGINT')
      }
    } catch (error) {
      recorder.signalGroup('SIGKILL')
      throw error
    }
    const { code, output } = await recorder.ended
    if (!output.includes('Wrote')) throw new Error(output)
    return {
      code,
      output,
      spec: project
        .read(file)
        .replaceAll(sites.url, '/')
        .replaceAll(/localhost:\d+/g, 'localhost'),
    }
  }

  const control = async (variant?: object) =>
    (await fetch(`${desk}control`, variant && { method: 'POST', body: JSON.stringify(variant) })).json()
  return { sites, desk, desktop, watched, project, person, cli, record, control }
}

export type Studio = Awaited<ReturnType<typeof openStudio>>
